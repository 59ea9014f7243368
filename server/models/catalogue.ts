import type { Config } from '@/server/domain/settings/config';

const RETIREMENTS: [RegExp, string][] = [
  [/^claude-3-opus/, 'is retired'],
  [/^claude-opus-4-5(-20251101)?$/, 'retires on 2027-01-22'],
  [/^(o3|gemini-2\.5-pro)$/, 'is reported to be retired'],
];

/** What a person should know about the models that a configuration names. */
export function modelWarnings(config: Pick<Config, 'models'>): string[] {
  return (['review', 'fix'] as const).flatMap((role) =>
    config.models[role].flatMap((model) => {
      const name = model.replace(/^(anthropic|openai|gemini)\//, '');
      const fate = RETIREMENTS.find(([pattern]) => pattern.test(name))?.[1];
      return fate ? [`The model ${model} ${fate}. Name a current one in models.${role}.`] : [];
    }),
  );
}
