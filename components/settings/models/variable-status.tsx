import { Check, Minus } from 'lucide-react';
import type { ReactElement } from 'react';
import { Badge } from '@/components/ui/badge';

/** Whether a secret variable is set in the server's environment. */
export function VariableStatus({ name, isSet }: { name: string; isSet: boolean }): ReactElement {
  return (
    <p className="flex flex-wrap items-center gap-2">
      <code className="font-mono text-xs wrap-anywhere">{name}</code>{' '}
      <Badge tone={isSet ? 'success' : 'neutral'} icon={isSet ? Check : Minus}>
        {isSet ? 'Set' : 'Not set'}
      </Badge>
    </p>
  );
}
