import { ChevronDown, ChevronUp } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { FieldState, Settings } from '@/components/settings/draft';
import type { Field } from '@/components/settings/field';
import { isEveryday } from '@/components/settings/fields';
import type { Draft } from '@/components/settings/use-draft';
import { Button } from '@/components/ui/button';
import { count } from '@/server/domain/words';
import { SettingRow } from './setting-row';
import { UnknownRules } from './unknown-rules';
import { useLinkTarget } from './use-link-target';

interface SectionRowsProps {
  repositoryId: string | null;
  settings: Settings;
  draft: Draft;
  title: string;
  fields: Field[];
  isReadOnly: boolean;
}

/** A section's settings. Those that few need are folded away, unless they are set or linked to. */
export function SectionRows(props: SectionRowsProps): ReactElement {
  const { repositoryId, settings, draft, title, fields, isReadOnly } = props;
  const states = draft.states.filter(({ field }) => fields.includes(field));
  const linkTarget = useLinkTarget();
  const [isOpen, setIsOpen] = useState(false);
  // A row that has been in view stays, so that it does not vanish as it is typed back to its default.
  const [shown, setShown] = useState<string[]>([]);

  const isWanted = ({ field: { key }, isOwn, isChanged }: FieldState): boolean =>
    isEveryday(key) ||
    isOwn ||
    isChanged ||
    settings.inheritedFrom[key] !== 'default' ||
    key === linkTarget ||
    shown.includes(key);
  const wanted = states.filter(isWanted);
  if (wanted.length > shown.length) setShown(wanted.map(({ field }) => field.key));
  const folded = states.length - wanted.length;

  return (
    <>
      <fieldset disabled={isReadOnly} className="min-w-0 divide-y">
        {(isOpen ? states : wanted).map((state) => {
          const { key } = state.field;
          return (
            <SettingRow
              key={key}
              state={state}
              scope={repositoryId ? 'repository' : 'global'}
              inherited={{
                value: settings.inherited[key],
                from: settings.inheritedFrom[key] ?? 'default',
              }}
              onEdit={(entry) => draft.edit({ [key]: entry })}
            >
              {key === 'disabled_rules' && (
                <UnknownRules repositoryId={repositoryId} ids={state.value as string[]} />
              )}
            </SettingRow>
          );
        })}
      </fieldset>
      {folded > 0 && (
        <div className="px-2 py-1.5">
          <Button
            variant="ghost"
            size="sm"
            icon={isOpen ? ChevronUp : ChevronDown}
            aria-expanded={isOpen}
            onClick={() => setIsOpen(!isOpen)}
          >
            {isOpen ? 'Fewer settings' : count(folded, 'more setting')}
            <span className="sr-only"> for {title}</span>
          </Button>
        </div>
      )}
    </>
  );
}
