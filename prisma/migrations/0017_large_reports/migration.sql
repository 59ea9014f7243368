ALTER TABLE "Attachment"
  ALTER COLUMN "runId" DROP NOT NULL,
  ALTER COLUMN "text" DROP NOT NULL,
  ADD COLUMN "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP;

CREATE TABLE "AttachmentPart" (
  "attachmentId" TEXT NOT NULL,
  "number" INTEGER NOT NULL,
  "bytes" BYTEA NOT NULL,

  CONSTRAINT "AttachmentPart_pkey" PRIMARY KEY ("attachmentId", "number")
);

-- The bytes are compressed already.
ALTER TABLE "AttachmentPart" ALTER COLUMN "bytes" SET STORAGE EXTERNAL;

ALTER TABLE "AttachmentPart" ADD CONSTRAINT "AttachmentPart_attachmentId_fkey" FOREIGN KEY ("attachmentId") REFERENCES "Attachment"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "Step" ADD COLUMN "trials" INTEGER NOT NULL DEFAULT 0, ADD COLUMN "diedIn" TEXT;
