-- Findings, and what people decided about them, move from runs to topics.

CREATE TYPE "DecisionKind" AS ENUM ('dismiss', 'waive', 'reopen', 'task', 'priority');
CREATE TYPE "DecisionSource" AS ENUM ('person', 'inherited', 'file');

CREATE TABLE "Topic" (
    "id" TEXT NOT NULL,
    "repositoryId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "runId" TEXT,

    CONSTRAINT "Topic_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "FindingDecision" (
    "id" SERIAL NOT NULL,
    "topicId" TEXT NOT NULL,
    "identity" TEXT NOT NULL,
    "kind" "DecisionKind" NOT NULL,
    "reason" TEXT,
    "priority" "Priority",
    "source" "DecisionSource" NOT NULL,
    "actor" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "withdrawnAt" TIMESTAMPTZ(3),

    CONSTRAINT "FindingDecision_pkey" PRIMARY KEY ("id")
);

ALTER TABLE "Run" ADD COLUMN "firstAttempt" INTEGER NOT NULL DEFAULT 1, ADD COLUMN "topicId" TEXT;
ALTER TABLE "Review" ADD COLUMN "topicId" TEXT;
ALTER TABLE "Finding"
  ADD COLUMN "carried" JSONB,
  ADD COLUMN "reportedPriority" "Priority",
  ADD COLUMN "resolvedBy" TEXT,
  ADD COLUMN "taskByHand" BOOLEAN NOT NULL DEFAULT false,
  ADD COLUMN "topicId" TEXT;
DROP INDEX "Finding_repositoryId_branch_identity_idx";

-- A detached run did not say whether it was of its checkout or of a commit named by its hash. The
-- commit that a checkout had reviewed last is taken to be where that checkout stands.
CREATE TEMP TABLE placed AS
SELECT id, "repositoryId", key,
  left(encode(sha256(convert_to("repositoryId" || ' ' || key, 'UTF8')), 'hex'), 16) AS topic
FROM (
  SELECT id, "repositoryId",
    CASE WHEN detached AND branch = first_value(branch)
      OVER (PARTITION BY "repositoryId", checkout, detached ORDER BY "createdAt" DESC)
    THEN 'checkout:' || left(encode(sha256(convert_to(checkout, 'UTF8')), 'hex'), 12)
    ELSE branch END AS key
  FROM (
    SELECT *, NOT "onBranch" AND trigger <> 'import' AND branch ~ '^detached-[0-9a-f]{7}$' AS detached
    FROM "Run"
  ) runs
) keyed;

UPDATE "Run" r SET "topicId" = placed.topic FROM placed WHERE placed.id = r.id;

-- A watched agent that handed nothing in left a run that speaks for nothing.
INSERT INTO "Topic" (id, "repositoryId", key, "runId")
SELECT topic, placed."repositoryId", key,
  (array_agg(r.id ORDER BY r."supersededById" IS NULL DESC, r."createdAt" DESC) FILTER (
    WHERE r.trigger <> 'agent'
      OR EXISTS (SELECT FROM "RunEvent" WHERE "runId" = r.id AND "toState" = 'failed')
  ))[1]
FROM placed JOIN "Run" r ON r.id = placed.id GROUP BY 1, 2, 3;

-- No search term changes here, and working them all out again would take far longer than the rest.
ALTER TABLE "Review" DISABLE TRIGGER search_update;
ALTER TABLE "Finding" DISABLE TRIGGER search_update;

UPDATE "Review" v SET "topicId" = placed.topic, details = details || CASE
    WHEN EXISTS (SELECT FROM "ReviewSource" WHERE "reviewId" = v.id) THEN '{}'
    ELSE jsonb_build_object('opening', regexp_replace(summary,
      ' (There is nothing to report\.|[0-9,]+ findings? \([0-9]+ P[0-3]|No test runs [0-9]|Set aside: ).*$', ''))
  END
FROM placed WHERE placed.id = v."runId";

UPDATE "Finding" f SET "topicId" = placed.topic,
  "resolvedBy" = CASE WHEN status = 'resolved' AND "statusReason" LIKE 'Fixed in %' THEN f."runId" END
FROM placed WHERE placed.id = f."runId";

-- Decisions go by identity, which an imported review gave to all its findings of one title.
CREATE TEMP TABLE twins AS
SELECT * FROM (
  SELECT f.id, f."runId", row_number() OVER (PARTITION BY f."reviewId", identity ORDER BY position) - 1 AS repeat
  FROM "Finding" f JOIN "ReviewSource" USING ("reviewId")
) numbered WHERE repeat > 0;
UPDATE "Finding" f SET identity = identity || '-' || repeat FROM twins WHERE twins.id = f.id;
DELETE FROM "FindingSummary" WHERE "latestId" IN (SELECT id FROM twins);
DELETE FROM "SummarisedRun" WHERE "runId" IN (SELECT "runId" FROM twins);

CREATE TEMP TABLE latest AS
SELECT DISTINCT ON (f."topicId", identity) f.id, f."repositoryId", f."topicId", identity, f."reviewId", f.key,
  f.status, f."statusReason", f."statusAt", f."createdAt", f.superseded, f.priority, r.commit,
  r."baseCommit", r.trigger, r.state,
  f.confidence >= (r.settings ->> 'confidence_threshold')::int
    AND array_position(enum_range(NULL::"Priority"), f.priority)
      <= array_position(ARRAY['critical', 'high', 'medium', 'low'], r.settings ->> 'fix_threshold') AS blocks
FROM "Finding" f JOIN "Run" r ON r.id = f."runId"
ORDER BY f."topicId", identity, f.superseded, r."createdAt" DESC, f.id DESC;
ANALYZE latest;

UPDATE "Finding" f SET "resolvedBy" = closed.by
FROM (
  SELECT DISTINCT ON (f."topicId", identity, f."statusAt") f.id, later.id AS by
  FROM "Finding" f JOIN "Run" later ON later."topicId" = f."topicId"
    AND f."statusReason" = 'No longer found at ' || left(later.commit, 7)
  WHERE f.status = 'resolved' AND later."createdAt" <= f."statusAt"
  ORDER BY f."topicId", identity, f."statusAt", f."createdAt" DESC, later."createdAt" DESC
) closed
WHERE closed.id = f.id;

INSERT INTO "FindingDecision" ("topicId", identity, kind, reason, source, "createdAt")
SELECT "topicId", identity,
  CASE status WHEN 'dismissed' THEN 'dismiss' WHEN 'waived' THEN 'waive' ELSE 'reopen' END::"DecisionKind",
  "statusReason",
  -- Only the record on which a person dismissed a finding has the time of it.
  CASE WHEN status <> 'dismissed' OR EXISTS (
    SELECT FROM "Finding" f
    WHERE (f."repositoryId", f.identity, f."topicId") = (latest."repositoryId", latest.identity, latest."topicId")
      AND f.status = 'dismissed' AND f."statusAt" IS NOT NULL
  ) THEN 'person' ELSE 'inherited' END::"DecisionSource",
  coalesce("statusAt", "createdAt")
FROM latest
WHERE status IN ('dismissed', 'waived') OR (status = 'open' AND EXISTS (
  SELECT FROM "Finding" f
  WHERE (f."repositoryId", f.identity, f."topicId") = (latest."repositoryId", latest.identity, latest."topicId")
    AND f.status = 'open' AND f."statusAt" IS NOT NULL
));

-- A priority set by hand left its trace in the review's versions.
WITH changed AS (
  SELECT DISTINCT ON (latest.id) latest.*, v.at,
    substring(v.reason FROM ' changed from (P[0-3]) to ')::"Priority" AS reported
  FROM latest JOIN "ReviewVersion" v USING ("reviewId")
  WHERE starts_with(v.reason, latest.key || ' changed from P') ORDER BY latest.id, v.id
), marked AS (
  UPDATE "Finding" f SET "reportedPriority" = reported FROM changed
  WHERE changed.id = f.id AND reported <> changed.priority RETURNING changed.*
)
INSERT INTO "FindingDecision" ("topicId", identity, kind, priority, source, "createdAt")
SELECT "topicId", identity, 'priority', priority, 'person', at FROM marked;

WITH marked AS (
  UPDATE "Finding" f SET "taskByHand" = true FROM latest JOIN "Task" t ON t."findingId" = latest.id
  WHERE latest.id = f.id AND NOT blocks AND t.status IN ('pending', 'in_progress')
  RETURNING latest."topicId", latest.identity, t."createdAt"
)
INSERT INTO "FindingDecision" ("topicId", identity, kind, source, "createdAt")
SELECT "topicId", identity, 'task', 'person', "createdAt" FROM marked;

ALTER TABLE "Review" ENABLE TRIGGER search_update;
ALTER TABLE "Finding" ENABLE TRIGGER search_update;

UPDATE "Finding" f SET superseded = true
WHERE NOT superseded AND NOT EXISTS (SELECT FROM latest WHERE latest.id = f.id);

-- A blocking finding that a later review dropped without resolving it is open again.
UPDATE "Finding" f SET superseded = false, carried = jsonb_build_object(
  'commit', latest.commit, 'base', latest."baseCommit", 'file', f.file, 'evidence', f.evidence,
  'lines', CASE WHEN f."firstLine" IS NOT NULL THEN jsonb_build_array(f."firstLine", coalesce(f."lastLine", f."firstLine")) END,
  'reason', 'A later review did not report it, and did not show that it is gone.')
FROM latest
WHERE latest.id = f.id AND latest.superseded AND latest.status = 'open' AND blocks AND trigger <> 'import';

-- A waiver without "keep fixes" gave up the accepted fix, but left it on the tasks.
UPDATE "Task" SET "fixCommit" = NULL WHERE status IN ('cancelled', 'pending') AND "fixCommit" IS NOT NULL
  AND "runId" IN (SELECT id FROM "Run" WHERE state IN ('complete', 'awaiting_approval'));

DROP TABLE placed, twins, latest;

ALTER TABLE "Run" ALTER COLUMN "topicId" SET NOT NULL;
ALTER TABLE "Review" ALTER COLUMN "topicId" SET NOT NULL;
ALTER TABLE "Finding" ALTER COLUMN "topicId" SET NOT NULL;

CREATE INDEX "Topic_repositoryId_idx" ON "Topic"("repositoryId");
CREATE INDEX "FindingDecision_identity_topicId_idx" ON "FindingDecision"("identity", "topicId");
CREATE INDEX "Run_topicId_createdAt_idx" ON "Run"("topicId", "createdAt");
CREATE INDEX "Review_topicId_type_status_idx" ON "Review"("topicId", "type", "status");
CREATE INDEX "Finding_topicId_superseded_idx" ON "Finding"("topicId", "superseded");
CREATE INDEX "Finding_resolvedBy_idx" ON "Finding"("resolvedBy");

ALTER TABLE "Topic" ADD CONSTRAINT "Topic_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "FindingDecision" ADD CONSTRAINT "FindingDecision_topicId_fkey" FOREIGN KEY ("topicId") REFERENCES "Topic"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "Run" ADD CONSTRAINT "Run_topicId_fkey" FOREIGN KEY ("topicId") REFERENCES "Topic"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "Review" ADD CONSTRAINT "Review_topicId_fkey" FOREIGN KEY ("topicId") REFERENCES "Topic"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "Finding" ADD CONSTRAINT "Finding_topicId_fkey" FOREIGN KEY ("topicId") REFERENCES "Topic"("id") ON DELETE CASCADE ON UPDATE CASCADE;
