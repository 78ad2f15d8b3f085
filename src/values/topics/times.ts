import { dateGenerator, dateIn, FUTURE, PAST, RECENT } from '../date-pattern.ts';
import { FORMATS } from '../formats.ts';
import { oneOf, wordFrom } from '../text.ts';
import { between, type Draw, type Topics } from './topic.ts';

function spellings(era: string, years: typeof RECENT): Record<string, Draw> {
  const iso = (end: number, zone = ''): Draw => {
    return (random) => dateIn(years, random).toISOString().slice(0, end) + zone;
  };
  return { [`${era}-date-time`]: iso(19, 'Z'), [`${era}-date`]: iso(10), [`${era}-local-date-time`]: iso(19) };
}

function layout(pattern: string, years = RECENT): Record<string, Draw> {
  const draw = dateGenerator(pattern, years);
  return draw ? { [pattern]: draw } : {};
}

const past = spellings('past', PAST);
const recent = spellings('recent', RECENT);
const future = spellings('future', FUTURE);
const epoch = (years: typeof RECENT): Record<string, Draw> => ({
  'epoch-seconds': (random) => dateIn(years, random).getTime() / 1000,
  'epoch-milliseconds': (random) => dateIn(years, random).getTime(),
});

export const TIMES: Topics = {
  'birthday birthdate birth dateofbirth dob born': {
    ...layout('yyyy-MM-dd', PAST),
    ...past,
    ...layout('dd/MM/yyyy', PAST),
  },
  'start startdate starttime startat from fromdate datefrom since after begin created createdat updated modified': {
    ...recent,
    ...future,
    ...epoch(RECENT),
  },
  'end enddate endtime endat to todate dateto until before due duedate deadline expire expiry expiration expireat expirydate expirationdate scheduled':
    { ...future, ...recent, ...epoch(FUTURE), ...layout('MM/yy', FUTURE) },
  'date day': { date: FORMATS.date, ...future, ...past, ...layout('dd/MM/yyyy'), ...epoch(RECENT) },
  'datetime timestamp at instant when iso8601 rfc3339': { ...recent, ...future, ...epoch(RECENT) },
  'epoch unix unixtime': epoch(RECENT),
  time: { ...recent, ...layout('HH:mm:ss'), ...layout('HH:mm'), ...epoch(RECENT) },
  year: { year: between(1990, 2025), 'future-year': between(...FUTURE) },
  month: { month: between(1, 12), ...layout('yyyy-MM'), ...layout('MMMM') },
  'day dayofmonth': { day: between(1, 28) },
  'weekday dayofweek': {
    weekday: between(1, 6),
    'weekday-name': wordFrom('Monday Friday'),
    'weekday-upper': wordFrom('MONDAY FRIDAY'),
  },
  'hour minute second week': { 'time-part': between(1, 23) },
  'duration timeout ttl interval period delay retention expirein': {
    seconds: oneOf([1, 5, 30, 60]),
    'short-duration': wordFrom('1s 30s 10m 1h 8h0m0s'),
    'iso-duration': FORMATS.duration,
  },
  'frequency recurrence granularity period': { frequency: wordFrom('daily weekly monthly day week month') },
  'cron schedule crontab': {
    cron: (random) => `${random.integer(0, 59)} ${random.integer(0, 23)} 1 1 *`,
    'cron-with-seconds': (random) => `0 ${random.integer(0, 59)} ${random.integer(0, 23)} 1 1 ?`,
  },
};
