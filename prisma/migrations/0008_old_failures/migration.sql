ALTER TYPE "StepKind" ADD VALUE 'check';
ALTER TABLE "Run" ADD COLUMN "oldFailures" JSONB;
