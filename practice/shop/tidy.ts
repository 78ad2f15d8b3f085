import { refuse } from '../router/refusal.ts';

export function tidyName(name: string): string {
  return name.trim() || refuse(400, 'name must not be blank');
}

export function roundToCents(amount: number): number {
  return Math.round(amount * 100) / 100;
}
