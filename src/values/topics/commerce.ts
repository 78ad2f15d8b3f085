import { ALPHABETS, characters, digits, oneOf, wordFrom } from '../text.ts';
import { between, decimalBetween, type Topics } from './topic.ts';

// The numbers that payment providers publish for tests: they pass Luhn and charge nobody.
const card = wordFrom('4111111111111111 4242424242424242 4012888888881881 5555555555554444 5105105105105100');

function withCheckDigit(number: string): string {
  const sum = number.split('').reduce((total, digit, index) => total + Number(digit) * (index % 2 ? 3 : 1), 0);
  return `${number}${(10 - (sum % 10)) % 10}`;
}

function isbn10(number: string): string {
  const sum = number.split('').reduce((total, digit, index) => total + Number(digit) * (index + 1), 0);
  return number + '0123456789X'.charAt(sum % 11);
}

function iban(country: string, account: string): string {
  const number = `${account}${country}00`.replace(/[A-Z]/g, (letter) => String(Number.parseInt(letter, 36)));
  return `${country}${String(98n - (BigInt(number) % 97n)).padStart(2, '0')}${account}`;
}

export const COMMERCE: Topics = {
  'price amount cost total subtotal balance fee salary budget payment value deposit credit': {
    money: decimalBetween(1, 500, 2),
    'whole-money': between(1, 1000),
  },
  'currency ccy iso4217': {
    currency: wordFrom('USD EUR GBP JPY CHF'),
    'currency-lower': wordFrom('usd eur gbp'),
  },
  'card cardnumber creditcard ccnumber pan': {
    card,
    'card-grouped': (random) => card(random).replace(/\d{4}(?!$)/g, `$&${random.pick([' ', '-'])}`),
  },
  'cardtype cardbrand': { 'card-brand': wordFrom('visa mastercard VISA MASTERCARD') },
  'cvv cvc securitycode': { cvv: between(100, 999) },
  'paymentmethod paymenttype': { 'payment-method': wordFrom('card cash credit_card CARD CASH') },
  'iban bankaccount': {
    iban: (random) => iban('GB', `TEST${digits(random, 14)}`),
    'iban-digits': (random) => iban('DE', `00000000${digits(random, 10)}`),
  },
  'bic swift': { bic: wordFrom('TESTGB20 TESTDEF0XXX') },
  'accountnumber accountno': { 'account-number': (random) => `1${digits(random, 9)}` },
  'vat taxid taxnumber': { 'vat-number': (random) => `DE${digits(random, 9)}` },
  isbn: {
    isbn13: (random) => withCheckDigit(`9780${digits(random, 8)}`),
    isbn10: (random) => isbn10(`0${digits(random, 8)}`),
  },
  'ean gtin barcode upc': { ean: (random) => withCheckDigit(`200${digits(random, 9)}`) },
  'sku code coupon voucher serial reference': {
    code: (random) => characters(random, ALPHABETS.upper, 3) + digits(random, 4),
  },
  'quantity qty count stock capacity number num guest': { quantity: between(1, 10) },
  'percent percentage discount tax rate progress': { percent: between(1, 99), ratio: decimalBetween(0, 1, 2) },
  'ratio probability threshold confidence opacity factor': { ratio: decimalBetween(0, 1, 2) },
  'rating star score rank level priority severity grade': {
    rating: between(1, 5),
    level: wordFrom('low medium high'),
    'level-upper': wordFrom('LOW MEDIUM HIGH'),
  },
  'width height length depth weight volume': { measure: between(10, 200) },
  temperature: { temperature: decimalBetween(0, 35, 1) },
  'unit uom': { unit: wordFrom('kg g m cm l metric') },
  'ticker symbol': { ticker: oneOf(['ABC', 'XYZ', 'BTC', 'ETH']) },
};
