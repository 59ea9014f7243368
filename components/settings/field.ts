export interface Option {
  value: string;
  label: string;
}

export interface RowColumn {
  key: string;
  label: string;
  placeholder: string;
  kind: 'text' | 'number';
  /** The only values that it may have. The placeholder then names the choice of none. */
  choices?: readonly string[];
  /** Left out of the row while it is blank. */
  isOptional?: true;
}

export interface CommandOption {
  key: 'depends_on' | 'paths' | 'junit';
  label: string;
  hint: string;
  placeholder: string;
}

export interface CommandsKind {
  item: string;
  placeholder: string;
  extras: CommandOption[];
}

/** `blank` is what an empty control means, where the setting may be null. */
export type Control =
  | { kind: 'switch' }
  | { kind: 'optional-switch'; blank: string }
  | { kind: 'choice'; options: Option[] }
  | { kind: 'choices'; options: Option[] }
  | { kind: 'number'; unit: string; blank?: string }
  | { kind: 'slider' }
  | { kind: 'text'; blank: string }
  | { kind: 'secret' }
  | { kind: 'list'; item: string; placeholder: string }
  | { kind: 'rows'; item: string; columns: RowColumn[] }
  | ({ kind: 'commands' } & CommandsKind)
  | { kind: 'conventions' }
  | { kind: 'fix-agent' };

export interface Field {
  /** Dotted, as in `scope_check.enabled`. */
  key: string;
  label: string;
  control: Control;
}

export interface ControlProps<Input> {
  /** For the control, so that its label points at it. */
  id: string;
  label: string;
  aria: { 'aria-describedby': string; 'aria-invalid'?: true };
  input: Input;
  onChange: (input: Input) => void;
}
