'use client';

import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { INLINE_ERROR } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { Notice } from '@/components/ui/notice';
import { returnAddress } from '@/server/domain/access/sign-in-page';
import { postAuth } from './post-auth';

export function SignInForm(): ReactElement {
  const signIn = useMutation({
    ...INLINE_ERROR,
    mutationFn: (form: FormData) => postAuth('sign-in', Object.fromEntries(form)),
    onSuccess: () => window.location.replace(returnAddress(window.location.href)),
  });
  const busy = signIn.isPending || signIn.isSuccess;
  return (
    <form
      // Sent before the scripts have loaded, a GET would put the password in the address.
      method="post"
      className="space-y-4"
      onSubmit={(event) => {
        event.preventDefault();
        if (!busy) signIn.mutate(new FormData(event.currentTarget));
      }}
    >
      <Field label="Email">
        <Input required name="email" type="email" autoComplete="username" />
      </Field>
      <Field label="Password">
        <Input required name="password" type="password" autoComplete="current-password" />
      </Field>
      {signIn.error && <Notice tone="danger">{signIn.error.message}</Notice>}
      <Button type="submit" variant="primary" busy={busy} className="w-full">
        Sign in
      </Button>
    </form>
  );
}
