import { BASE_PATH } from './addresses.ts';
import { DEMO_LOGIN } from './seed.ts';

/** The Web Fuzzing Commons auth document for the demo user. */
export const shopAuth = {
  auth: [
    {
      name: 'demo',
      loginEndpointAuth: {
        endpoint: `${BASE_PATH}/auth/login`,
        verb: 'POST',
        contentType: 'application/json',
        payloadRaw: JSON.stringify(DEMO_LOGIN),
        token: {
          extractFrom: 'body',
          extractSelector: '/accessToken',
          sendIn: 'header',
          sendName: 'Authorization',
          sendTemplate: 'Bearer {token}',
        },
      },
    },
  ],
};
