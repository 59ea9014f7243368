-- One repository's year of work: `runs` runs of two reviews with ten findings each. A branch has
-- five pushes, and every tenth series of five is on main. Half the findings last through a series.
-- The caller sets seed.repository, seed.runs, seed.waiting and seed.settings, and turns triggers off.

SELECT setseed(0.5);

-- Words are drawn from 22,000, the frequent ones far more often, as in prose.
CREATE TEMP TABLE phrase AS
SELECT n,
  string_agg(word, ' ') FILTER (WHERE place <= 6) AS title,
  string_agg(word, ' ') FILTER (WHERE place > 6) AS sentence
FROM (
  SELECT n, place, 'w' || left(md5(floor(exp(random() * 10))::text), 5) AS word
  FROM generate_series(0, 10006) n, generate_series(1, 26) place
) words
GROUP BY n;

CREATE TEMP TABLE push AS
SELECT n, n / 5 AS series, n % 5 AS step, left(md5('run' || n), 12) AS id, branch, at,
  md5('commit' || n) || left(md5(n::text), 8) AS commit, title, sentence,
  left(encode(sha256(convert_to(current_setting('seed.repository') || ' ' || branch, 'UTF8')), 'hex'), 16) AS topic,
  next, next IS NULL AND count(*) FILTER (WHERE next IS NULL) OVER (ORDER BY n DESC) <= current_setting('seed.waiting')::int AS waiting
FROM (
  SELECT *, lead(n) OVER (PARTITION BY branch ORDER BY n) AS next
  FROM (
    SELECT n, runs,
      CASE WHEN n / 5 % 10 = 0 THEN 'main' ELSE 'feat/change-' || n / 5 END AS branch,
      date_trunc('second', now() - interval '330 days' * (runs - n) / runs) AS at
    FROM CAST(current_setting('seed.runs') AS int) runs, generate_series(0, runs - 1) n
  ) numbered
) linked
JOIN (SELECT n AS drawn, title, sentence FROM phrase) phrases ON drawn = n % 10007
ORDER BY n;
ANALYZE phrase, push;

INSERT INTO "Topic" (id, "repositoryId", key, "runId")
SELECT topic, current_setting('seed.repository'), branch, id FROM push WHERE next IS NULL;

INSERT INTO "Run" (id, "repositoryId", "topicId", state, "lastEvent", title, trigger, branch, "onBranch",
  checkout, commit, uncommitted, reviewers, "reviewerStatuses", warnings, settings,
  "commandLineConfig", "fixStart", "supersededById", calls, "inputTokens", "outputTokens",
  "costUsd", "knownCostUsd", "createdAt", "stateSince")
SELECT push.id, repository.id, topic,
  CASE WHEN waiting THEN 'awaiting_approval' WHEN step = 4 THEN 'complete' ELSE 'superseded' END::"RunState",
  3, CASE WHEN n % 4 = 0 THEN 'timeout ' ELSE '' END || CASE WHEN n % 50 = 1 THEN 'deadlock ' ELSE '' END || title,
  'manual', branch, true, repository.path, commit, false, '{test,value}',
  '[{"type": "test", "status": "completed", "reason": null}, {"type": "value", "status": "completed", "reason": null}]',
  '{}', current_setting('seed.settings')::jsonb, '{}', commit, left(md5('run' || next), 12),
  6, 40000, 3000, 0.25, 0.25, at, at
FROM push, "Repository" repository WHERE repository.id = current_setting('seed.repository');

INSERT INTO "RunEvent" ("runId", number, at, kind, actor, text, "fromState", "toState")
SELECT id, number, "createdAt", 'transition', 'fixpoint', 'moved on',
  (ARRAY[NULL, 'queued', 'reviewing'])[number]::"RunState",
  (ARRAY['queued', 'reviewing', state::text])[number]::"RunState"
FROM "Run", generate_series(1, 3) number;

INSERT INTO "Step" (id, "runId", kind, status, actor, token, "createdAt", "startedAt", "finishedAt")
SELECT id, id, 'review', 'done', 'fixpoint', 1, at, at, at + interval '40 seconds' FROM push;

INSERT INTO "RunFile" ("runId", path, status)
SELECT id, 'src/module' || (series * 5 + file) % 3000 || '.ts', 'reviewed'
FROM push, generate_series(0, 4) file;

INSERT INTO "Attempt" (id, "runId", number, start, outcome, reasons, "keptTasks", "createdAt")
SELECT id, id, 1, commit, 'accepted', '{}', '{}', at FROM push WHERE step = 4 AND NOT waiting;

INSERT INTO "SummarisedRun" ("runId", version) SELECT id, version FROM "Run";

CREATE TEMP VIEW published AS
SELECT push.*, side, (ARRAY['test', 'value'])[side + 1] AS type, n * 2 + side AS number,
  '00000000-0000-7000-8000-' || lpad((n * 2 + side)::text, 12, '0') AS review
FROM push, generate_series(0, 1) side;

INSERT INTO "Review" (id, "repositoryId", "topicId", "runId", key, type, version, status, branch, commit,
  "reviewerAgent", "reviewerModel", subject, "activeForm", title, summary, recommendations, files,
  metrics, "supersededById", "createdAt", "updatedAt")
SELECT review, current_setting('seed.repository'), topic, id, 'REVIEW-' || type || '-' || n + 100,
  type::"ReviewType", CASE WHEN next IS NULL THEN '1.0.0' ELSE '2.0.0' END,
  CASE WHEN next IS NULL THEN 'completed' ELSE 'superseded' END::"ReviewStatus",
  branch, left(commit, 7), type || '-reviewer', 'some-model', 'Review ' || branch,
  'Reviewing ' || branch, initcap(type) || ' review', sentence, title, '{}', '{"files_reviewed": 5}',
  '00000000-0000-7000-8000-' || lpad((next * 2 + side)::text, 12, '0'), at, at
FROM published ORDER BY number;

-- "timeout" is in one finding of five, and "deadlock" in one of a thousand. All quote code.
INSERT INTO "Finding" (id, "repositoryId", "topicId", "runId", "reviewId", key, position, branch, "reviewType",
  category, priority, confidence, file, "firstLine", "lastLine", title, description, suggestion, evidence,
  traces, origin, "raisedBy", identity, lifecycle, status, "statusReason", "statusAt", superseded,
  "resolvedBy", "createdAt")
SELECT '00000000-0000-7000-9000-' || lpad((number * 10 + k)::text, 12, '0'),
  current_setting('seed.repository'), topic, id, review, 'F-' || lpad((k + 1)::text, 3, '0'), k, branch,
  type::"ReviewType",
  (ARRAY['missing_test', 'weak_assertion', 'code_smell', 'security_vulnerability'])[side * 2 + k % 2 + 1],
  (ARRAY['P1', 'P2', 'P2', 'P3', 'P3', 'P0', 'P2', 'P2', 'P3', 'P3'])[k + 1]::"Priority",
  CASE WHEN k % 5 = 0 THEN 80 + seed % 20 ELSE 50 + seed % 47 END,
  'src/module' || (series * 5 + k % 5) % 3000 || '.ts', k * 10 + 1, k * 10 + 4,
  CASE WHEN k IN (0, 7) THEN 'timeout ' ELSE '' END
    || CASE WHEN number % 100 = 19 AND k = 0 THEN 'deadlock ' ELSE '' END || phrase.title,
  phrase.sentence, phrase.title,
  'const result = await ' || CASE WHEN number % 100 = 39 AND k = 0 THEN 'socket.setNoDelay' ELSE 'call' || seed % 5003 END
    || '(' || replace(phrase.title, ' ', ', ') || ');', '{}',
  CASE WHEN k % 3 = 0 THEN '{"kind": "model", "model": "some-model"}'
    ELSE '{"kind": "rule", "rule": "rule-' || seed % 37 || '", "hasRewrite": false}' END::jsonb,
  '{some-model}', md5(seed::text), CASE WHEN k < 5 AND step > 0 THEN 'ongoing' ELSE 'new' END::"Lifecycle",
  status::"FindingStatus", CASE WHEN status <> 'open' THEN 'Looked at' END,
  CASE WHEN status <> 'open' THEN at + interval '1 minute' * (seed % 97) END, next IS NOT NULL,
  CASE WHEN status = 'resolved' THEN CASE WHEN step = 4 THEN id ELSE left(md5('run' || next), 12) END END, at
FROM (
  SELECT published.*, k, CASE WHEN k < 5 THEN series * 10 + side ELSE number END * 10 + k AS seed,
    CASE
      WHEN k = 9 THEN 'dismissed'
      WHEN waiting THEN 'open'
      WHEN (k >= 5 AND step < 4) OR (k % 5 = 0 AND step = 4) THEN 'resolved'
      ELSE 'open'
    END AS status
  FROM published, generate_series(0, 9) k
  ORDER BY number, k
) found
JOIN phrase ON phrase.n = seed % 10007;

INSERT INTO "Task" (id, "repositoryId", "runId", "findingId", key, subject, description,
  "activeForm", status, "approvedBy", "createdAt")
SELECT overlay(id PLACING 'a' FROM 20), "repositoryId", "runId", id,
  'TASK-' || right(id, 12)::int / 5 + 101, 'Fix ' || category || ': ' || title,
  description || E'\n\nSuggestion: ' || suggestion, 'Fixing ' || category || ' in ' || file,
  CASE WHEN status = 'resolved' THEN 'completed' WHEN superseded THEN 'cancelled' ELSE 'pending' END::"TaskStatus",
  CASE WHEN status = 'resolved' THEN 'a person' END, "createdAt"
FROM "Finding" WHERE position % 5 = 0;

INSERT INTO "FindingSummary" ("repositoryId", identity, "latestId", priority, confidence, origins,
  "isArgued", decision, "firstSeenAt", "resolvedAt")
SELECT "repositoryId", identity, f.id, priority, confidence, jsonb_build_array(origin)::text, origin ->> 'kind' = 'model',
  CASE WHEN status = 'dismissed' THEN 'dismissed' WHEN status = 'resolved' AND position % 5 = 0 THEN 'accepted' END::"Decision",
  CASE WHEN position < 5 THEN began ELSE at END, CASE WHEN status = 'resolved' THEN "statusAt" END
FROM "Finding" f
JOIN (SELECT id, step, at, min(at) OVER (PARTITION BY series) AS began FROM push) run ON run.id = f."runId"
WHERE position >= 5 OR step = 4;
