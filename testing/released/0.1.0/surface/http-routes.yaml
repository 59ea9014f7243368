GET /api/health:
  status: '200'
  type: '"application/json"'
  body:
    status: string
    instance: string
GET /api/trpc/runs.waiting:
  status: '200'
  type: '"application/json"'
  body:
    result:
      data: number
GET /metrics:
  status: '200'
  type: '"text/plain"'
  fixpoint_runs: '"gauge"'
  fixpoint_model_calls_total: '"counter"'
  fixpoint_input_tokens_total: '"counter"'
  fixpoint_cached_tokens_total: '"counter"'
  fixpoint_output_tokens_total: '"counter"'
  fixpoint_cost_usd: '"gauge"'
  fixpoint_unpriced_runs: '"gauge"'
  fixpoint_queue_depth: '"gauge"'
  fixpoint_queue_oldest_seconds: '"gauge"'
  fixpoint_steps_running: '"gauge"'
  fixpoint_step_duration_seconds: '"histogram"'
GET /api/download/[run]/test.md:
  status: '200'
  type: '"text/markdown"'
GET /api/download/[run]/value.md:
  status: '200'
  type: '"text/markdown"'
GET /api/download/[run]/mlflow.md:
  status: '200'
  type: '"text/markdown"'
GET /api/download/[run]/reviews.zip:
  status: '200'
  type: '"application/zip"'
GET /api/download/[run]/findings.sarif:
  status: '200'
  type: '"application/sarif+json"'
GET /api/download/[run]/fix.patch:
  status: '200'
  type: '"text/x-diff"'
GET /api/download/[run]/attempt-1.patch:
  status: '200'
  type: '"text/x-diff"'
POST /api/auth/sign-in:
  status: '200'
  type: '"application/json"'
  body: {}
POST /api/trpc/runs.cancel:
  status: '404'
  type: '"application/json"'
  body:
    error:
      message: string
      code: number
      data:
        code: string
        httpStatus: number
        path: string
POST /api/auth/change-password:
  status: '200'
  type: '"application/json"'
  body: {}
POST /api/auth/sign-out:
  status: '200'
  type: '"application/json"'
  body: {}
GET /account: '"page"'
GET /accounts: '"page"'
GET /findings: '"page"'
GET /insights: '"page"'
GET /: '"page"'
GET /repositories/[id]: '"page"'
GET /repositories: '"page"'
GET /reviews/[id]: '"page"'
GET /reviews/import: '"page"'
GET /reviews/new: '"page"'
GET /reviews: '"page"'
GET /runs/[id]: '"page"'
GET /runs: '"page"'
GET /settings: '"page"'
GET /sign-in: '"page"'
GET /tasks/[id]: '"page"'
GET /tasks: '"page"'
