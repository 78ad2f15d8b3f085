export function response(body, status = 500) {
  const text = typeof body === 'string' ? body : JSON.stringify(body);
  return { status, headers: {}, body: Buffer.from(text), truncated: false };
}

export function post(body, target = '/things') {
  return { method: 'POST', target, headers: [['Content-Type', 'application/json']], body: JSON.stringify(body) };
}
