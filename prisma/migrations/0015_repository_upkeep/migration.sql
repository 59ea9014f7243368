ALTER TABLE "Repository" ADD COLUMN "firstCommit" TEXT;

-- The same text may be trusted again after a withdrawal, and the history shows both.
ALTER TABLE "Trust"
  DROP CONSTRAINT "Trust_pkey",
  ADD COLUMN "id" SERIAL NOT NULL,
  ADD COLUMN "withdrawnAt" TIMESTAMPTZ(3),
  ADD COLUMN "withdrawnBy" TEXT,
  ADD CONSTRAINT "Trust_pkey" PRIMARY KEY ("id");

CREATE INDEX "Trust_repositoryId_hash_idx" ON "Trust"("repositoryId", "hash");
