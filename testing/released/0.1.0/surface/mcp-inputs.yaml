request_review:
  path?: string
  task?: string
list_findings:
  run_id?: string
  path?: string
  status?: '"open" | "resolved" | "dismissed" | "waived" | "filtered"'
get_tasks:
  run_id?: string
  path?: string
get_run:
  run_id?: string
  path?: string
