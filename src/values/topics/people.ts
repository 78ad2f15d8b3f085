import { FORMATS } from '../formats.ts';
import { capitalized, digits, oneOf, word, wordFrom } from '../text.ts';
import { between, type Topics } from './topic.ts';

const firstName = wordFrom('Alice Amir Anna Carlos Chloe Daniel Elena Hana James Laura Maria Noah Omar Priya Sofia');
const lastName = wordFrom('Baker Brown Costa Fischer Garcia Jensen Khan Martin Meyer Novak Patel Rossi Silva Tanaka');

export const PEOPLE: Topics = {
  'firstname givenname forename middlename fname': { 'first-name': firstName },
  'lastname surname familyname lname': { 'last-name': lastName },
  'fullname displayname realname author person contact customer holder cardholder recipient employee': {
    'full-name': (random) => `${firstName(random)} ${lastName(random)}`,
  },
  name: {
    name: (random) => capitalized(word(random)) + word(random),
    'full-name': (random) => `${firstName(random)} ${lastName(random)}`,
  },
  'username login nickname nick handle user screenname': {
    username: (random) => firstName(random).toLowerCase() + digits(random, 4),
    email: FORMATS.email,
  },
  'email mail emailaddress sender replyto cc bcc': { email: FORMATS.email },
  // Numbers that are set aside for fiction.
  'phone telephone tel mobile cell fax msisdn phonenumber contactnumber e164': {
    'phone-e164': FORMATS.phone,
    'phone-digits': (random) => `20255501${digits(random, 2)}`,
    'phone-dashed': (random) => `202-555-01${digits(random, 2)}`,
    'phone-spaced': (random) => `+44 7700 900${digits(random, 3)}`,
  },
  'password passwd pwd pass passphrase': { password: FORMATS.password },
  'gender sex': {
    gender: wordFrom('male female'),
    'gender-upper': wordFrom('MALE FEMALE'),
    'gender-letter': wordFrom('M F'),
  },
  age: { age: between(18, 80) },
  'salutation honorific': { salutation: wordFrom('Mr Ms Mrs Dr') },
  'job jobtitle occupation profession': { job: wordFrom('Engineer Teacher Designer Analyst Nurse Manager') },
  'company organization organisation org employer business brand vendor manufacturer publisher supplier': {
    company: (random) => `${capitalized(word(random))} ${random.pick(['Ltd', 'Inc', 'Group'])}`,
  },
  'department division': { department: wordFrom('Sales Engineering Finance Support Marketing') },
  'role authority': {
    role: wordFrom('user admin member editor viewer owner'),
    'role-upper': wordFrom('USER ADMIN ROLE_USER ROLE_ADMIN'),
  },
  'permission access scope privilege': { permission: wordFrom('read write admin all') },
  // The group 00 is never issued.
  'ssn socialsecurity': { ssn: (random) => `${random.integer(100, 665)}-00-${random.integer(1000, 9999)}` },
  'passport licensenumber licenseplate plate': { 'document-number': (random) => `AB${digits(random, 6)}` },
  bloodtype: { 'blood-type': oneOf(['A+', 'B+', 'AB-', 'O-']) },
};
