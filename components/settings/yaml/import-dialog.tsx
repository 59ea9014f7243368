import { useMutation } from '@tanstack/react-query';
import { useRef, useState, type ReactElement } from 'react';
import { INLINE_ERROR, useTRPC, type Outputs } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { Field } from '@/components/ui/field';
import { Textarea } from '@/components/ui/input';
import { Notice } from '@/components/ui/notice';
import { readBase64 } from '@/components/ui/read-base64';

export type Imported = Outputs['settings']['readYaml'];

export function ImportDialog(props: {
  onImport: (imported: Imported) => void;
  onClose: () => void;
}): ReactElement {
  const [source, setSource] = useState({ name: 'YAML', text: '' });
  const picker = useRef<HTMLInputElement>(null);
  const { settings } = useTRPC();
  const open = useMutation(settings.openFile.mutationOptions(INLINE_ERROR));
  const read = useMutation(settings.readYaml.mutationOptions(INLINE_ERROR));
  const error = read.error ?? open.error;

  async function choose(file: File | undefined): Promise<void> {
    read.reset();
    if (!file) return;
    open.mutate({ name: file.name, base64: await readBase64(file) }, { onSuccess: setSource });
  }

  return (
    <Dialog
      title="Import YAML"
      description="Its values are filled in for you to look over. Nothing is saved yet, and other settings stay as they are."
      onClose={props.onClose}
    >
      <Field label="Configuration">
        <Textarea
          rows={10}
          spellCheck={false}
          placeholder={'code_review_dispatch:\n  confidence_threshold: 85'}
          className="font-mono text-xs/5!"
          value={source.text}
          onChange={({ target }) => setSource({ ...source, text: target.value })}
        />
      </Field>
      {error && <Notice tone="danger">{error.message}</Notice>}
      <div className="flex justify-between gap-2">
        <input
          ref={picker}
          hidden
          type="file"
          accept=".yaml,.yml"
          onChange={({ target }) => void choose(target.files?.[0])}
        />
        <Button busy={open.isPending} onClick={() => picker.current?.click()}>
          Choose a file
        </Button>
        <Button
          variant="primary"
          disabled={!source.text.trim()}
          busy={read.isPending}
          onClick={() => read.mutate(source, { onSuccess: props.onImport })}
        >
          Fill in settings
        </Button>
      </div>
    </Dialog>
  );
}
