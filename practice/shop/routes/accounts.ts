import { refusals, refuse } from '../../router/refusal.ts';
import type { Call, Route } from '../../router/route.ts';
import { choice, EMAIL, INT32, named, object, STRING, text } from '../../router/schema.ts';
import { currentUser } from '../access.ts';
import type { Database, User } from '../database.ts';
import { tidyName } from '../tidy.ts';

const NAME = text(1, 60);
const PASSWORD = { ...text(8, 72), format: 'password' };
const USER = named('User', object({ id: INT32, email: EMAIL, name: STRING, role: choice('admin', 'customer') }));

function view({ id, email, name, role }: User): object {
  return { id, email, name, role };
}

export function accountRoutes(db: Database): Route[] {
  return [
    {
      operation: 'POST /users',
      operationId: 'signUp',
      summary: 'Open an account',
      public: true,
      body: { schema: named('SignUp', object({ email: EMAIL, password: PASSWORD, name: NAME })) },
      responses: { 201: { description: 'The new account', schema: USER }, ...refusals(409) },
      handle({ body }: Call<Pick<User, 'email' | 'password' | 'name'>>) {
        const email = body.email.toLowerCase();
        if (db.usersByEmail.has(email)) refuse(409, 'An account with this email already exists');
        const user = db.addUser({ email, password: body.password, name: tidyName(body.name), role: 'customer' });
        return { status: 201, body: view(user) };
      },
    },
    {
      operation: 'GET /me',
      operationId: 'getProfile',
      summary: 'Read your profile',
      responses: { 200: { description: 'Your profile', schema: USER } },
      handle: (call) => ({ status: 200, body: view(currentUser(db, call)) }),
    },
    {
      operation: 'PATCH /me',
      operationId: 'updateProfile',
      summary: 'Change your profile',
      body: { schema: named('ProfileChange', object({}, { name: NAME })) },
      responses: { 200: { description: 'Your profile', schema: USER } },
      handle(call: Call<{ name?: string }>) {
        const user = currentUser(db, call);
        user.name = tidyName(call.body.name ?? user.name);
        return { status: 200, body: view(user) };
      },
    },
    {
      operation: 'PUT /me/password',
      operationId: 'changePassword',
      summary: 'Change your password, which ends all your sessions',
      body: { schema: named('PasswordChange', object({ newPassword: PASSWORD })) },
      responses: { 204: { description: 'Changed' } },
      handle(call: Call<{ newPassword: string }>) {
        currentUser(db, call).password = call.body.newPassword;
        return { status: 204 };
      },
    },
  ];
}
