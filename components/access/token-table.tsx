'use client';

import { KeyRound } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { ChangeDialog } from '@/components/api/change-dialog';
import { useTRPCClient, type Outputs } from '@/components/api/trpc';
import { humanise } from '@/components/status/format';
import { Button } from '@/components/ui/button';
import { RelativeTime } from '@/components/ui/relative-time';
import { EmptyState } from '@/components/ui/states';
import { Table } from '@/components/ui/table';

type Token = Outputs['account']['tokens'][number];

function RevokeButton({ token }: { token: Token }): ReactElement {
  const [asking, setAsking] = useState(false);
  const { account } = useTRPCClient();
  return (
    <>
      <Button size="sm" aria-label={`Revoke ${token.name}`} onClick={() => setAsking(true)}>
        Revoke
      </Button>
      <ChangeDialog
        open={asking}
        title={`Revoke ${token.name}?`}
        description="Whatever uses it loses access at once."
        confirmLabel="Revoke"
        variant="danger"
        change={() => account.revokeToken.mutate({ id: token.id })}
        done={`Revoked ${token.name}`}
        onClose={() => setAsking(false)}
      />
    </>
  );
}

export function TokenTable({ tokens }: { tokens: Token[] }): ReactElement {
  if (tokens.length === 0) {
    return (
      <EmptyState icon={KeyRound} title="No tokens">
        A token lets the command line or a CI job reach this server.
      </EmptyState>
    );
  }
  return (
    <Table label="API tokens">
      <thead>
        <tr>
          <th>Token</th>
          <th className="whitespace-nowrap">Last used</th>
          <th>
            <span className="sr-only">Actions</span>
          </th>
        </tr>
      </thead>
      <tbody>
        {tokens.map((token) => (
          <tr key={token.id}>
            <td className="wrap-anywhere">
              <p className="font-medium">{token.name}</p>
              <p className="text-xs text-muted">
                {humanise(token.role)}
                {token.role !== token.grantedRole &&
                  ` (made as ${token.grantedRole}, held to its owner’s role)`}{' '}
                · {token.user.email}
              </p>
            </td>
            <td className="whitespace-nowrap text-muted">
              {token.lastUsedAt ? <RelativeTime at={token.lastUsedAt} /> : 'Never'}
            </td>
            <td className="text-right">
              <RevokeButton token={token} />
            </td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
