import type { ComponentProps, ReactElement } from 'react';
import { humanise } from '@/components/status/format';
import { Field } from '@/components/ui/field';
import { Input, Select } from '@/components/ui/input';
import { PASSWORD_LENGTH } from '@/server/domain/access/account';
import { isAtLeast, ROLES, type Role } from '@/server/domain/access/role';

export const ROLE_HINTS: Record<Role, string> = {
  viewer: 'Reads and downloads everything, and changes nothing.',
  approver: 'Starts reviews, and approves, applies, dismisses and waives.',
  admin: 'Does everything, including repositories, settings, commands and accounts.',
};

type RoleSelectProps = Omit<ComponentProps<'select'>, 'onChange'> & {
  value: Role;
  highest?: Role;
  onChange: (role: Role) => void;
};

export function RoleSelect({
  highest = 'admin',
  onChange,
  ...rest
}: RoleSelectProps): ReactElement {
  return (
    <Select onChange={(event) => onChange(event.target.value as Role)} {...rest}>
      {ROLES.filter((role) => isAtLeast(highest, role)).map((role) => (
        <option key={role} value={role}>
          {humanise(role)}
        </option>
      ))}
    </Select>
  );
}

interface NewPasswordFieldProps {
  label: string;
  value: string;
  onChange: (password: string) => void;
}

export function NewPasswordField({ label, value, onChange }: NewPasswordFieldProps): ReactElement {
  return (
    <Field label={label} hint={`At least ${PASSWORD_LENGTH.least} characters.`}>
      <Input
        required
        type="password"
        autoComplete="new-password"
        minLength={PASSWORD_LENGTH.least}
        value={value}
        onChange={(event) => onChange(event.target.value)}
      />
    </Field>
  );
}
