export const REVIEW_TYPES = ['test', 'value', 'mlflow'] as const;
export type ReviewType = (typeof REVIEW_TYPES)[number];

export const CATEGORIES = {
  test: ['missing_test', 'weak_assertion', 'missing_edge_case', 'test_smell', 'coverage_gap'],
  value: [
    'architectural_mismatch',
    'security_vulnerability',
    'maintainability',
    'business_logic_error',
    'code_smell',
  ],
  mlflow: [
    'high_cost',
    'latency_issue',
    'error_pattern',
    'missing_instrumentation',
    'inefficient_pattern',
  ],
} as const satisfies Record<ReviewType, readonly string[]>;

interface ReviewerNames {
  agent: string;
  subject: string;
  activeForm: string;
}

export const REVIEWERS: Record<ReviewType, ReviewerNames> = {
  test: {
    agent: 'test-reviewer',
    subject: 'Test coverage review',
    activeForm: 'Reviewing test coverage',
  },
  value: {
    agent: 'value-reviewer',
    subject: 'Business value review',
    activeForm: 'Reviewing business value',
  },
  mlflow: {
    agent: 'mlflow-analyzer',
    subject: 'MLflow trace review',
    activeForm: 'Reviewing MLflow traces',
  },
};

/** The `reviewer_model` of a review that no model looked at. */
export const BUILTIN_MODEL = 'builtin';

/** How one reviewer fared in a run. */
export interface ReviewerStatus {
  type: ReviewType;
  status: 'completed' | 'failed' | 'not_applicable';
  reason: string | null;
}
