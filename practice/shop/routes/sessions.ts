import { createHash } from 'node:crypto';
import { refusals, refuse } from '../../router/refusal.ts';
import type { Call, Route } from '../../router/route.ts';
import { choice, EMAIL, NUMBER, named, object, STRING } from '../../router/schema.ts';
import type { Database } from '../database.ts';

const LOGIN = named('Login', object({ email: EMAIL, password: { ...STRING, format: 'password' } }));
const TOKEN = named(
  'Token',
  object({ accessToken: STRING, tokenType: choice('Bearer'), expiresIn: { ...NUMBER, description: 'In seconds' } }),
);

export function authenticate(db: Database, token: string): string | undefined {
  const session = db.sessions.get(token);
  if (!session || session.expiresAt <= performance.now()) return undefined;
  return db.users.get(session.userId)?.password === session.password ? String(session.userId) : undefined;
}

export function sessionRoutes(db: Database, tokenLifetime: number): Route[] {
  return [
    {
      operation: 'POST /auth/login',
      operationId: 'logIn',
      summary: 'Exchange an email and a password for a token',
      public: true,
      body: { schema: LOGIN },
      responses: { 200: { description: 'A bearer token', schema: TOKEN }, ...refusals(401) },
      handle({ body: { email, password } }: Call<{ email: string; password: string }>) {
        const user = db.users.get(db.usersByEmail.get(email.toLowerCase()));
        if (user?.password !== password) refuse(401, 'Wrong email or password');
        // Not random, so that the same requests get the same answers.
        const id = createHash('sha256').update(`session ${db.sessions.nextSerial()}`).digest('base64url');
        db.sessions.add({ id, userId: user.id, password, expiresAt: performance.now() + tokenLifetime });
        return { status: 200, body: { accessToken: id, tokenType: 'Bearer', expiresIn: tokenLifetime / 1000 } };
      },
    },
    {
      operation: 'POST /auth/logout',
      operationId: 'logOut',
      summary: 'Revoke the token in use',
      responses: { 204: { description: 'Revoked' } },
      handle({ token }) {
        db.sessions.remove(token);
        return { status: 204 };
      },
    },
  ];
}
