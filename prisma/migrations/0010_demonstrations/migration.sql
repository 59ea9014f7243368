ALTER TABLE "Finding" ADD COLUMN "demonstration" JSONB;

-- No stored finding has one, so no stored search term changes.
CREATE OR REPLACE VIEW "FindingTerms" AS
SELECT id, "repositoryId", "createdAt", search_terms(
  concat_ws(' ', title, file, category, array_to_string("raisedBy", ' '), description),
  ARRAY[
    'repository=' || "repositoryId", 'branch=' || branch, 'reviewer=' || "reviewType", 'status=' || status,
    'priority=' || priority, 'category=' || category, 'superseded=' || superseded,
    CASE WHEN demonstration IS NOT NULL THEN 'evidence=shown' END
  ]
) AS terms
FROM "Finding";
