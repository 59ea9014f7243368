ALTER TABLE "Run" ADD COLUMN "workBrief" JSONB, ADD COLUMN "workResult" JSONB;

ALTER TABLE "AgentSession"
    ADD COLUMN "isHome" BOOLEAN NOT NULL DEFAULT true,
    ADD COLUMN "turn" JSONB,
    ADD COLUMN "conversation" JSONB NOT NULL DEFAULT '[]',
    ADD COLUMN "blockedOn" TEXT,
    ADD COLUMN "untold" TEXT[] DEFAULT ARRAY[]::TEXT[];
