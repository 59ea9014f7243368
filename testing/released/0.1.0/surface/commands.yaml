fixpoint:
  --version?: boolean
  -V?: boolean
fixpoint serve:
  --port?: string
  $PORT?: string
  --host?: string
  --public-url?: string
  $FIXPOINT_PUBLIC_URL?: string
  --slots?: string
  --dev?: boolean
fixpoint worker:
  --slots?: string
fixpoint review:
  argument 1?: string
  --base?: string
  --head?: string
  --uncommitted?: boolean
  --reviewers?: string
  --config?: string
  --coverage?: string
  --traces?: string
  --sarif?: string
  --task?: string
  --pr?: string
  --out?: string
  --sarif-out?: string
  --json?: boolean
fixpoint show:
  argument 1: string
  --json?: boolean
fixpoint approve:
  argument 1: string
  --json?: boolean
  --tasks?: string
  --guidance?: string
fixpoint apply:
  argument 1: string
  --json?: boolean
fixpoint dismiss:
  argument 1: string
  argument 2:
    - string
    - '[]': string
  --json?: boolean
  --reason: string
fixpoint retry:
  argument 1: string
  --json?: boolean
  --attempts?: string
  --guidance?: string
fixpoint waive:
  argument 1: string
  --json?: boolean
  --reason: string
  --keep-fixes?: boolean
fixpoint cancel:
  argument 1: string
  --json?: boolean
fixpoint export:
  argument 1?: string
  --all?: boolean
  --repo?: string
  --out?: string
  --sarif-out?: string
fixpoint import:
  argument 1:
    - string
    - '[]': string
  --repo?: string
  --json?: boolean
fixpoint config: {}
fixpoint config check:
  argument 1: string
  --json?: boolean
fixpoint trust:
  argument 1?: string
  --base?: string
  --yes?: boolean
fixpoint watch:
  --repo?: string
  --config?: string
  --task?: string
  --json?: boolean
  --dry-run?: boolean
fixpoint run:
  argument 1:
    - string
    - '[]': string
  --repo?: string
  --config?: string
  --task?: string
  --json?: boolean
fixpoint init:
  argument 1?: string
  --local?: boolean
  --undo?: boolean
fixpoint hook:
  --commit?: string
fixpoint mcp: {}
fixpoint user: {}
fixpoint user add:
  argument 1: string
  --role?: '"viewer" | "approver" | "admin"'
fixpoint user list:
  --json?: boolean
fixpoint user role:
  argument 1: string
  argument 2: '"viewer" | "approver" | "admin"'
fixpoint user password:
  argument 1: string
fixpoint user remove:
  argument 1: string
fixpoint token: {}
fixpoint token add:
  argument 1: string
  argument 2: string
  --role?: '"viewer" | "approver" | "admin"'
fixpoint token list:
  --json?: boolean
fixpoint token revoke:
  argument 1: string
fixpoint doctor:
  --json?: boolean
fixpoint backup:
  argument 1: string
fixpoint restore:
  argument 1: string
fixpoint prune:
  --days?: string
