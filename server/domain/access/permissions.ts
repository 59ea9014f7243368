import { isAtLeast, type Role } from './role';

/** The least role for each procedure of the API. No account may call one that is not listed. */
export const PERMISSIONS = {
  'account.me': 'viewer',
  'account.tokens': 'viewer',
  'account.createToken': 'viewer',
  'account.revokeToken': 'viewer',

  'users.list': 'admin',
  'users.add': 'admin',
  'users.setRole': 'admin',
  'users.setPassword': 'admin',
  'users.createToken': 'admin',
  'users.remove': 'admin',

  'browse.branches': 'viewer',
  'browse.changes': 'viewer',
  'browse.diff': 'viewer',
  'browse.file': 'viewer',
  'browse.findings': 'viewer',
  'browse.markdown': 'viewer',
  'browse.review': 'viewer',
  'browse.reviews': 'viewer',
  'browse.task': 'viewer',
  'browse.tasks': 'viewer',
  'browse.topic': 'viewer',

  'evaluations.latest': 'viewer',
  'evaluations.poll': 'admin',
  'evaluations.prepare': 'admin',
  'evaluations.start': 'admin',
  'evaluations.stop': 'admin',

  'findings.questions': 'viewer',
  'findings.answerer': 'approver',
  'findings.ask': 'approver',
  'findings.dismiss': 'approver',
  'findings.reopen': 'approver',
  'findings.setPriority': 'approver',
  'findings.undo': 'approver',

  'gate.coverage': 'viewer',
  'gate.openTasks': 'viewer',
  // These name a folder of the server's machine.
  'gate.activity': 'admin',
  'gate.beginWatch': 'admin',
  'gate.commit': 'admin',
  'gate.finishWatch': 'admin',
  'gate.hook': 'admin',
  'gate.latestRun': 'admin',
  'gate.requestReview': 'admin',

  'insights.get': 'viewer',

  'operate.backup': 'admin',
  'operate.checkup': 'admin',
  'operate.prune': 'admin',

  'pulls.connection': 'viewer',
  'pulls.list': 'viewer',
  'pulls.progress': 'viewer',
  'pulls.review': 'approver',
  'pulls.reviewAt': 'approver',
  'pulls.connect': 'admin',
  'pulls.disconnect': 'admin',
  'pulls.locate': 'admin',
  'pulls.testAccess': 'admin',

  'repositories.get': 'viewer',
  'repositories.list': 'viewer',
  'repositories.fetch': 'approver',
  'repositories.add': 'admin',
  'repositories.createExample': 'admin',
  'repositories.move': 'admin',
  'repositories.recognise': 'admin',
  'repositories.removal': 'admin',
  'repositories.remove': 'admin',
  'repositories.rename': 'admin',
  'repositories.trust': 'admin',
  'repositories.withdrawTrust': 'admin',

  'reviews.branches': 'viewer',
  'reviews.firstPage': 'viewer',
  'reviews.page': 'viewer',
  'reviews.sarif': 'viewer',
  'reviews.tree': 'viewer',
  'reviews.import': 'approver',
  'reviews.export': 'admin',
  'reviews.answers': 'admin',
  'reviews.addAnswers': 'admin',

  'runs.changes': 'viewer',
  'runs.events': 'viewer',
  'runs.get': 'viewer',
  'runs.inbox': 'viewer',
  'runs.waiting': 'viewer',
  'runs.list': 'viewer',
  'runs.log': 'viewer',
  'runs.plan': 'viewer',
  'runs.poll': 'viewer',
  'runs.report': 'viewer',
  'runs.undelivered': 'viewer',
  'runs.unpushed': 'viewer',
  'runs.accept': 'approver',
  'runs.applyFix': 'approver',
  'runs.approve': 'approver',
  'runs.cancel': 'approver',
  'runs.check': 'approver',
  'runs.push': 'approver',
  'runs.retry': 'approver',
  'runs.reviewAgain': 'approver',
  'runs.sendNow': 'approver',
  'runs.start': 'approver',
  'runs.takeByHand': 'approver',
  'runs.waive': 'approver',
  'runs.warnBeforeStart': 'approver',

  'settings.cliOffer': 'viewer',
  'settings.exportYaml': 'viewer',
  'settings.findingGroups': 'viewer',
  'settings.get': 'viewer',
  'settings.history': 'viewer',
  'settings.ruleIds': 'viewer',
  'settings.chooseCli': 'admin',
  'settings.edit': 'admin',
  'settings.openFile': 'admin',
  'settings.readYaml': 'admin',
  'settings.save': 'admin',
  'settings.testModels': 'admin',

  // Trying commands runs them, so it takes the role that sets them.
  'tryouts.get': 'admin',
  'tryouts.cancel': 'admin',
  'tryouts.confirm': 'admin',
  'tryouts.discard': 'admin',
  'tryouts.start': 'admin',
  'tryouts.withoutSandbox': 'admin',
} as const satisfies Record<string, Role>;

export type ProcedurePath = keyof typeof PERMISSIONS;

/** Why a role falls short of another, or null if it does not. */
export function shortfall(role: Role, least: Role): string | null {
  if (isAtLeast(role, least)) return null;
  return `This needs the ${least} role, and yours is ${role}. Ask an admin.`;
}

/** Why a role may not call a procedure, or null if it may. */
export function denial(role: Role, path: string): string | null {
  if (!Object.hasOwn(PERMISSIONS, path)) return `No role may call ${path}.`;
  return shortfall(role, PERMISSIONS[path as ProcedurePath]);
}
