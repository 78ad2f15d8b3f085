import { sharesNoun } from './id-names.ts';
import type { Operation } from './operation.ts';
import type { Resource, Resources, Route } from './resources.ts';
import type { Schema } from './schema.ts';
import { singular, wordsOf } from './words.ts';

/** What an operation does to stored data. An `action` is any write that is none of the others. */
export type Role = 'read' | 'create' | 'update' | 'delete' | 'action';

const READING_METHOD = /^(GET|HEAD|OPTIONS|TRACE|QUERY)$/;
const DELETING = /^(delete|remove|destroy|purge|clear|erase|wipe|drop|truncate|flush)$/;
const CHANGING =
  /^(reset|restart|reboot|shutdown|stop|cancel|revoke|logout|signout|activate|deactivate|enable|disable|approve|reject|update|edit|unsubscribe|rebuild|reindex)$/;
const ACTING =
  /^(bulk|batch|all|import|migrate|sync|restore|transfer|rename|send|run|execute|trigger|start|refresh|set|change|merge|move|invite|invitation|setting|settings|config|configuration|preferences)$/;
const SEARCHING = /^(search|query|find|lookup|filter)$/;
const ASKING = /^(validate|check|preview|render|calculate|compute|convert|parse|echo|login|signin|authenticate)$/;
const FETCHING = /^((get|retrieve|list)s?|fetch|fetches|returns)$/;
const CREATING = /^(create|creates|add|adds|new|register|signup|upload|insert|save|place|submit)$/;
const SIGNING_UP = /register|registration|sign[-_]?up/i;
const OWN_ACCOUNT = /\/(user|me|self|my|account|profile|current[-_]?user)(\/|$)/i;

export function successSchema(operation: Operation): Schema | undefined {
  const responses = operation.responses.filter(({ status }) => status.startsWith('2') || status === 'default');
  return responses.flatMap(({ contents }) => contents)[0]?.schema;
}

/** Whether the path is about the signed-in account, like `/me/avatar` and unlike `/user/{id}`. */
export function isAboutOwnAccount(route: Route): boolean {
  const match = OWN_ACCOUNT.exec(route.shape);
  return match !== null && !route.shape.startsWith('{}', match.index + match[0].length);
}

/** The resources at which a POST's result may be found, likeliest first. */
export function createdResources(operation: Operation, resources: Resources): Resource[] {
  const route = resources.routeOf(operation);
  if (operation.method !== 'POST' || route.item) return [];
  const nouns = SIGNING_UP.test(route.shape) ? ['user', 'account'] : route.nouns.slice(-1);
  const result = successSchema(operation)?.name;
  const reachable = [...resources.all].filter(
    ({ parent }) => parent === undefined || route.stops.some(({ resource }) => resource === parent),
  );
  const direct = reachable.filter((resource) => isCollectionOf(route, resource));
  const elsewhere = reachable.filter((resource) => {
    if (direct.includes(resource)) return false;
    const sameResult = result !== undefined && resource.read && successSchema(resource.read)?.name === result;
    const sameNoun = sharesNoun(nouns, resource.nouns);
    return direct.some(({ read }) => read) ? false : sameNoun || (sameResult && declaresCreation(operation));
  });
  return [...direct, ...elsewhere.sort((one, other) => one.shape.length - other.shape.length)];
}

export function isCollectionOf(route: Route, resource: Resource): boolean {
  return (
    resource.collection === route.shape || resource.collection === route.shape.replace(/\/(create|add|new|save)$/, '')
  );
}

function isDescribedAs(verbs: RegExp, operation: Operation): boolean {
  return [operation.name, operation.summary].some((text) => verbs.test(wordsOf(text ?? '')[0] ?? ''));
}

function declaresCreation(operation: Operation): boolean {
  // Some generators list 201 beside 200 for every POST.
  const successes = operation.responses.filter(({ status }) => status.startsWith('2'));
  return successes.map(({ status }) => status).join() === '201' || isDescribedAs(CREATING, operation);
}

/** Whether it is surely free of effects. Other reads, such as a POST to `/validate`, only sound so. */
export function onlyLooks(operation: Operation, route: Route): boolean {
  return READING_METHOD.test(operation.method) || lastWords(route).some((word) => SEARCHING.test(word));
}

function lastWords({ shape }: Route): string[] {
  return wordsOf(shape.split('/').findLast((segment) => !segment.includes('{}')) ?? '');
}

/** Errs towards `action`, the role that a safe run trusts least. */
export function roleOf(operation: Operation, route: Route, created: readonly Resource[]): Role {
  const words = lastWords(route);
  const says = (verbs: RegExp): boolean => words.some((word) => verbs.test(word));
  if (operation.method === 'DELETE' || says(DELETING)) return 'delete';
  if (READING_METHOD.test(operation.method)) return CHANGING.test(words[0] ?? '') ? 'action' : 'read';
  if (operation.method !== 'POST' || route.item) return 'update';
  const onlyAnswers = [FETCHING, SEARCHING, ASKING].some((verbs) => isDescribedAs(verbs, operation));
  if (!onlyAnswers && created.some((resource) => isCollectionOf(route, resource))) return 'create';
  if (says(CHANGING) || says(ACTING)) return 'action';
  const soundsHarmless =
    (onlyAnswers && !isDescribedAs(CREATING, operation)) || says(ASKING) || /\/sign[-_]in$/.test(route.shape);
  if (says(SEARCHING) || (soundsHarmless && route.stops.length === 0)) return 'read';
  if (created.length > 0 || SIGNING_UP.test(route.shape)) return 'create';
  if (isAboutOwnAccount(route)) return 'action';
  const isPlural = words.length > 0 && singular(words.at(-1) as string) !== words.at(-1);
  return says(CREATING) || (isPlural && declaresCreation(operation)) ? 'create' : 'action';
}
