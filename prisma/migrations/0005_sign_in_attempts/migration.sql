CREATE TABLE "SignInAttempts" (
    "key" TEXT NOT NULL,
    "points" INTEGER NOT NULL,
    "expire" TIMESTAMPTZ(3),

    CONSTRAINT "SignInAttempts_pkey" PRIMARY KEY ("key")
);
