-- Search also reads a task's id and a finding's quoted code. The branch becomes a column, for a
-- filter that matches too many branches to name each as a term.

TRUNCATE "ReviewSearch", "FindingSearch", "TaskSearch";
DROP INDEX "ReviewSearch_terms_idx", "FindingSearch_terms_idx", "TaskSearch_terms_idx";
ALTER TABLE "ReviewSearch" ADD COLUMN "branch" TEXT NOT NULL;
ALTER TABLE "FindingSearch" ADD COLUMN "branch" TEXT NOT NULL;
ALTER TABLE "TaskSearch" ADD COLUMN "branch" TEXT NOT NULL;

CREATE OR REPLACE VIEW "ReviewTerms" AS
SELECT r.id, r."repositoryId", r."createdAt", search_terms(
  concat_ws(' ', r.key, r.title, r.branch, r.commit, r."prNumber", r."reviewerModel", r.summary, f.titles),
  ARRAY['repository=' || r."repositoryId", 'branch=' || r.branch, 'reviewer=' || r.type, 'status=' || r.status]
    || f.priorities || f.categories
) AS terms, r.branch
FROM "Review" r, LATERAL (
  SELECT string_agg(concat_ws(' ', title, file, (SELECT key FROM "Task" WHERE "findingId" = own.id)), ' ') AS titles,
    array_agg('priority=' || priority) AS priorities,
    array_agg('category=' || category) AS categories
  FROM "Finding" own WHERE "reviewId" = r.id AND status <> 'filtered'
) f;

CREATE OR REPLACE VIEW "FindingTerms" AS
SELECT id, "repositoryId", "createdAt", search_terms(
  concat_ws(' ', (SELECT key FROM "Task" WHERE "findingId" = f.id), title, file, category,
    array_to_string("raisedBy", ' '), left(evidence, 2000), description),
  ARRAY[
    'repository=' || "repositoryId", 'branch=' || branch, 'reviewer=' || "reviewType", 'status=' || status,
    'priority=' || priority, 'category=' || category, 'superseded=' || superseded,
    CASE WHEN demonstration IS NOT NULL THEN 'evidence=shown' END
  ]
) AS terms, branch
FROM "Finding" f;

CREATE OR REPLACE VIEW "TaskTerms" AS
SELECT t.id, t."repositoryId", t."createdAt", search_terms(
  concat_ws(' ', t.key, t.subject, f.file, left(f.evidence, 2000), t.description),
  ARRAY[
    'repository=' || t."repositoryId", 'branch=' || f.branch, 'reviewer=' || f."reviewType", 'status=' || t.status,
    'priority=' || f.priority, 'category=' || f.category
  ]
) AS terms, f.branch
FROM "Task" t JOIN "Finding" f ON f.id = t."findingId";

CREATE OR REPLACE FUNCTION refresh_search(model text, ids text[]) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  IF cardinality(ids) = 0 THEN RETURN; END IF;
  EXECUTE format(
    'INSERT INTO %I AS stored (id, "repositoryId", "createdAt", terms, branch)
     SELECT id, "repositoryId", "createdAt", terms, branch FROM %I WHERE id = ANY ($1)
     ON CONFLICT (id) DO UPDATE
     SET "createdAt" = excluded."createdAt", terms = excluded.terms, branch = excluded.branch
     WHERE (stored."createdAt", stored.terms) <> (excluded."createdAt", excluded.terms)',
    model || 'Search', model || 'Terms'
  ) USING ids;
END $$;

CREATE FUNCTION refresh_findings_of_tasks() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  ids text[] := ARRAY(SELECT "findingId" FROM changed);
BEGIN
  PERFORM refresh_search('Finding', ids);
  PERFORM refresh_search('Review', ARRAY(SELECT DISTINCT "reviewId" FROM "Finding" WHERE id = ANY (ids)));
  RETURN NULL;
END $$;

CREATE TRIGGER search_finding_insert AFTER INSERT ON "Task" REFERENCING NEW TABLE AS changed EXECUTE FUNCTION refresh_findings_of_tasks();

INSERT INTO "ReviewSearch" (id, "repositoryId", "createdAt", terms, branch) SELECT * FROM "ReviewTerms";
INSERT INTO "FindingSearch" (id, "repositoryId", "createdAt", terms, branch) SELECT * FROM "FindingTerms";
INSERT INTO "TaskSearch" (id, "repositoryId", "createdAt", terms, branch) SELECT * FROM "TaskTerms";

CREATE INDEX "ReviewSearch_terms_idx" ON "ReviewSearch" USING GIN ("terms") WITH (gin_pending_list_limit = 256);
CREATE INDEX "FindingSearch_terms_idx" ON "FindingSearch" USING GIN ("terms") WITH (gin_pending_list_limit = 256);
CREATE INDEX "TaskSearch_terms_idx" ON "TaskSearch" USING GIN ("terms") WITH (gin_pending_list_limit = 256);

-- The summaries are worked out again when they are next read.
TRUNCATE "FindingSummary", "SummarisedRun";
ALTER TABLE "FindingSummary" RENAME COLUMN "origin" TO "origins";
ALTER TABLE "FindingSummary" ADD COLUMN "isArgued" BOOLEAN NOT NULL;
DROP INDEX "FindingSummary_priority_confidence_decision_repositoryId_idx";
CREATE INDEX "FindingSummary_groups_idx" ON "FindingSummary"("repositoryId", "priority", "confidence", "isArgued", "decision");

ALTER TABLE "Run" ADD COLUMN "handBranch" TEXT, ADD COLUMN "knownCostUsd" DOUBLE PRECISION NOT NULL DEFAULT 0;
DROP INDEX "Run_totals_idx";

-- Of a run whose total was lost, its priced reviews are all that is still known.
UPDATE "Run" r SET "knownCostUsd" = coalesce(
  "costUsd", (SELECT sum((usage ->> 'costUsd')::float8) FROM "Review" WHERE "runId" = r.id), 0
) WHERE "costUsd" IS DISTINCT FROM 0;

CREATE INDEX "Run_totals_idx" ON "Run"("id", "version", "createdAt", "repositoryId", "calls", "inputTokens", "outputTokens", "costUsd", "knownCostUsd");

-- The inbox orders every unfinished run by when the findings of its open tasks last appeared.
CREATE INDEX "Task_open_idx" ON "Task"("runId", "findingId") WHERE status IN ('pending', 'in_progress');
CREATE INDEX "Finding_appeared_idx" ON "Finding"("topicId", "identity", "createdAt") WHERE lifecycle <> 'ongoing';
