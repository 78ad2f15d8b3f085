import { capitalized, oneOf, word, wordFrom } from '../text.ts';
import { between, decimalBetween, type Topics } from './topic.ts';

const latitude = decimalBetween(-60, 70, 4);
const longitude = decimalBetween(-170, 170, 4);
const city = wordFrom('London Paris Berlin Madrid Rome Tokyo Oslo Lisbon Chicago Toronto Sydney Vienna');
const language = wordFrom('en de fr es it pt nl ja');
const locale = wordFrom('en-US en-GB de-DE fr-FR es-ES pt-BR');
const alpha2 = wordFrom('US GB DE FR ES IT JP NO BR CA');
const alpha3 = wordFrom('USA GBR DEU FRA ESP ITA JPN NOR BRA CAN');

export const PLACES: Topics = {
  'address street streetaddress addressline addr': {
    street: (random) => `${random.integer(1, 200)} ${capitalized(word(random))} Street`,
  },
  'housenumber streetnumber apartment floor room seat': { 'house-number': between(1, 40) },
  'city town locality capital municipality place location destination': { city },
  'province county state': {
    state: wordFrom('California Texas Ontario Bavaria Florida'),
    'state-code': wordFrom('CA TX NY WA FL'),
  },
  'region continent subregion': {
    continent: wordFrom('Europe Asia Africa Americas Oceania'),
    'cloud-region': wordFrom('us-east-1 eu-west-1'),
  },
  'zip zipcode postcode postalcode postal': {
    zip: (random) => String(random.integer(10_000, 99_950)),
    postcode: oneOf(['SW1A 1AA', 'K1A 0B1', '1012 AB', '94105-1234']),
  },
  'country nationality citizenship iso3166': {
    'country-alpha2': alpha2,
    'country-alpha3': alpha3,
    'country-name': wordFrom('Germany France Spain Italy Japan Norway Brazil Canada'),
    'country-number': oneOf([840, 826, 276, 250, 724, 380]),
  },
  alpha2: { 'country-alpha2': alpha2 },
  alpha3: { 'country-alpha3': alpha3 },
  'callingcode dialcode dialingcode': { 'calling-code': oneOf([1, 44, 49, 33]), 'plus-code': wordFrom('+1 +44 +49') },
  'latitude lat': { latitude },
  'longitude lon lng long': { longitude },
  'coordinate coord latlng latlon geo point location': {
    coordinates: (random) => `${latitude(random)},${longitude(random)}`,
  },
  'bbox boundingbox': { 'bounding-box': oneOf(['13.0,52.3,13.8,52.7', '-0.5,51.2,0.3,51.7']) },
  'radius distance altitude elevation': { distance: between(1, 1000) },
  zoom: { zoom: between(1, 18) },
  'airport iata': { airport: wordFrom('LHR JFK CDG FRA NRT') },
  'language lang mothertongue iso639': {
    language,
    locale,
    'language-alpha3': wordFrom('eng deu fra spa'),
    'language-name': wordFrom('English German French Spanish'),
  },
  'locale culture bcp47': { locale, 'locale-underscore': (random) => locale(random).replace('-', '_'), language },
  'timezone tz zoneid zone': {
    'time-zone': wordFrom('UTC Europe/London Europe/Berlin America/New_York Asia/Tokyo'),
    'utc-offset': wordFrom('+00:00 +01:00 -05:00'),
  },
};
