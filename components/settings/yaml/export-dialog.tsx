import { useQuery } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { LinkButton } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/checkbox';
import { CodeBlock } from '@/components/ui/code-block';
import { CopyButton } from '@/components/ui/copy-button';
import { Dialog } from '@/components/ui/dialog';
import { QueryState } from '@/components/ui/query-state';

/** Of the two names that Fixpoint reads, the one that a browser keeps: it drops a leading dot. */
const FILE_NAME = 'config.yaml';

export function ExportDialog(props: {
  repositoryId: string | null;
  onClose: () => void;
}): ReactElement {
  const { repositoryId, onClose } = props;
  const [withInherited, setWithInherited] = useState(false);
  const values = withInherited ? 'effective' : 'own';
  const query = useQuery(useTRPC().settings.exportYaml.queryOptions({ repositoryId, values }));
  return (
    <Dialog
      title="Export YAML"
      description="The saved settings. Commit them as config.yaml or .fixpoint.yaml, or pass them to --config."
      onClose={onClose}
    >
      <Checkbox
        label="Include inherited values"
        checked={withInherited}
        onChange={({ target }) => setWithInherited(target.checked)}
      />
      <QueryState query={query}>
        {(yaml) => (
          <>
            <CodeBlock>{yaml}</CodeBlock>
            <div className="flex justify-end gap-2">
              <CopyButton text={yaml}>Copy</CopyButton>
              <LinkButton
                variant="primary"
                icon={Download}
                download={FILE_NAME}
                href={`data:application/yaml;charset=utf-8,${encodeURIComponent(yaml)}`}
              >
                Download
              </LinkButton>
            </div>
          </>
        )}
      </QueryState>
    </Dialog>
  );
}
