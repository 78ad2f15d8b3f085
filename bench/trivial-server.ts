import { createServer } from 'node:net';
import { declaredFraming, type Message, MessageReader } from '../src/traffic/message-reader.ts';

const NOTE = JSON.stringify({ id: 1, title: 'Water the plants', priority: 3, state: 'open', tags: ['home'] });

function answer(status: string, body: string): Buffer {
  return Buffer.from(
    `HTTP/1.1 ${status}\r\nContent-Type: application/json\r\nContent-Length: ${body.length}\r\n\r\n${body}`,
  );
}

const ONE = answer('200 OK', NOTE);
const LIST = answer('200 OK', `[${NOTE}]`);
const BY_METHOD = new Map([
  ['POST', answer('201 Created', NOTE)],
  ['DELETE', Buffer.from('HTTP/1.1 204 No Content\r\n\r\n')],
  ['HEAD', answer('200 OK', '')],
]);

function answerTo({ start: [method = '', target = ''] }: Message): Buffer {
  return BY_METHOD.get(method) ?? (target.startsWith('/notes/') ? ONE : LIST);
}

// Constant bytes on bare sockets leave the cores to the tool that is being measured.
createServer({ noDelay: true }, (socket) => {
  const reader = new MessageReader(
    { onHead: (request) => declaredFraming(request) ?? 0, onEnd: (request) => socket.write(answerTo(request)) },
    0,
  );
  socket.on('data', (bytes: Buffer) => reader.push(bytes)).on('error', () => socket.destroy());
}).listen(Number(process.argv[2]), '127.0.0.1');
