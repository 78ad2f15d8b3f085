import { expect, test } from 'vitest';
import { logError } from '../../src/traffic/log-signature.ts';
import { post } from './answers.ts';

const LOGS = {
  Java: [
    `2020-01-01 10:00:00.1  INFO 1 --- [exec-1] shop.Cart : adding
2020-01-01 10:00:00.2 ERROR 1 --- [exec-1] o.a.c.Servlet : failed
org.springframework.dao.DataAccessException: could not save
\tat org.springframework.orm.Jpa.convert(Jpa.java:1)
\tat shop.Cart$$Enhancer$$1a.save(Unknown Source)
\tat shop.Cart.save(Cart.java:31) ~[classes!/:na]
Caused by: java.sql.SQLException: too long
\tat org.h2.Column.check(Column.java:7)
\t... 12 more`,
    'java.sql.SQLException at shop.Cart.save(Cart.java:31)',
  ],
  Python: [
    `Traceback (most recent call last):
  File "/app/views.py", line 3, in show
    total(cart)
  File "/app/cart.py", line 9, in total
    json.loads(text)
  File "/usr/lib/python3.11/json/decoder.py", line 337, in decode
    raise KeyError(name)
    ^^^^^^^^^^^^^^^^^^^^
KeyError: 'pear'

During handling of the above exception, another exception occurred:

Traceback (most recent call last):
  File "/app/views.py", line 5, in show
RuntimeError: failed`,
    'KeyError at /app/cart.py line 9 in total',
  ],
  Node: [
    `\u001b[31mRangeError [ERR_OUT_OF_RANGE]: bad\u001b[39m\r\n    at alloc (node:buffer:1:2)\r\n    at async load (file:///app/load.js:7:9)`,
    'RangeError at load (file:///app/load.js:7:9)',
  ],
  'Node as JSON': [
    JSON.stringify({ level: 50, msg: 'failed', err: { stack: 'TypeError: x\n    at /app/a.js:1:2' } }),
    'TypeError at /app/a.js:1:2',
  ],
  Go: [
    `2020/01/01 10:00:00 http: panic serving 127.0.0.1:5: runtime error: index out of range [5] with length 3
goroutine 7 [running]:
main.recoverer.func1()
\t/app/recover.go:8 +0x1d
panic({0x1, 0x2})
\t/usr/local/go/src/runtime/panic.go:770 +0x132
main.show(0x0)
\t/app/show.go:14 +0x2a`,
    'runtime error: index out of range at /app/show.go:14',
  ],
  '.NET': [
    `fail: Microsoft.AspNetCore.Server.Kestrel[13]
      System.InvalidOperationException: outer
       ---> System.FormatException: inner
         at System.Number.Parse(String s)
         at Shop.Cart.Total(Int32 id) in /src/Cart.cs:line 12`,
    'System.FormatException at Shop.Cart.Total line 12',
  ],
  Ruby: [
    "NoMethodError (undefined method `total' for nil):\n\napp/models/cart.rb:5:in `sum'\napp/controllers/carts.rb:9:in `show'",
    "NoMethodError at app/models/cart.rb:5:in `sum'",
  ],
  PHP: [
    'PHP Fatal error:  Uncaught DivisionByZeroError: Division by zero in /app/Cart.php:12\nStack trace:\n#0 /app/index.php(3): total()',
    'DivisionByZeroError at /app/Cart.php:12',
  ],
  'an error line': [
    `2020/01/01 10:00:00 router: completed POST /things for 127.0.0.1:9, 500 Internal Server Error in 2ms
2020/01/01 10:00:00 api/shelf.go:71:Create() [E] cannot shelve pear [id: 12]`,
    'api/shelf.go:71 cannot shelve id',
  ],
};

test.each(Object.entries(LOGS))('finds the cause in %s', (_, [log, signature]) => {
  expect(logError(log, post({ name: 'pear' }))?.signature).toBe(signature);
});

test('the excerpt is the error alone', () => {
  const log = 'INFO started\n\u001b[31mERROR\u001b[0m disk is full\n::1 - - "POST /things HTTP/1.1" 500 12\n';
  expect(logError(log, post({}))).toEqual({ excerpt: 'ERROR disk is full', signature: 'disk is full' });
});

test.each(['', 'INFO user asked for ERROR', 'ERROR "GET /ERROR HTTP/1.1" 500 12', 'GET /a 500 3.1 ms - 12'])(
  'finds no error in %j',
  (log) => {
    expect(logError(log, post({}))).toBeUndefined();
  },
);
