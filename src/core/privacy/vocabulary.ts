// The words that tell talk about credentials from a credential.
import { wordSet } from "./expressions";

export const CREDENTIAL_WORDS = wordSet(`
  password passwords passwd passphrase pass passe passwort pwd pw secret secrets token tokens key keys apikey credential
  credentials creds auth jwt bearer`);

/** One of these marks a value as made up, whatever stands beside it. */
export const PLACEHOLDER_WORDS = wordSet(`
  example placeholder your yours dummy fake mock mocked sample redacted changeme changeit change replace replaceme insert
  todo tbd fixture stub test testing invalid wrong expired masked hidden`);

/** A value made only of these and of credential words is a stock value of tutorials and local services. */
export const STOCK_WORDS = wordSet(`
  my the a some new old user username name api access refresh client app db dev local default demo here value valid foo bar
  baz abc xyz x sk postgres postgresql mysql redis mongo root admin guest minioadmin mypassword mypass mysecret mytoken
  mysecretpassword testpass testpassword testsecret testtoken yourpassword newpassword foobar oauth basic id`);

export const FUNCTION_WORDS = wordSet(`
  a an the this that these those it its is are was were be been not no and or but if then when while so as at by for from
  in into of on to with without via per than too very only also now still never always must should can cannot will may do
  does has have we you they what which how there any all each`);

/** What is said of a credential, or stands in its place in a type or a schema. */
export const DESCRIBING_WORDS = wordSet(`
  string str text varchar char bytes byte bit bits number int integer bool boolean object array list dict any unknown void
  null nil none undefined true false yes off optional mandatory empty blank present absent set unset correct incorrect
  right bad good ok okay fine weak strong short long same different sent kept shown read written gone lost stale secure
  insecure safe unsafe plain plaintext cleartext clear public private random unique sensitive hash bcrypt argon scrypt
  field input label prompt reset forgot confirm enter type minimum maximum min max least characters chars digits length
  await async function func lambda return self this env environment variable file stdin vault keychain inherit include omit origin
  auto error fail fails failure see use below above here elsewhere later case mismatch match matches check login policy
  manager rotation arg args argument flag option param parameter data config unchanged known given broken`);

/** Names of encodings, algorithms, types and sizes, whose digits say nothing of a password. */
export const TECHNICAL_TERM =
  /\b(?:base|sha|md|utf|argon|pbkdf|oauth|aes|rsa|ed|x|[her]s|u?int|float|bytes|[uiv])-?\d{1,5}(?:id|url|array)?\b|\b\d{1,4}[+-]?(?:bits?|bytes?|chars?|characters?|digits?)\b|\b(?:k[38]s|i18n|l10n|a11y|e2e|[bp]2[bcp]|s3|ec2|2fa)\b/gi;

export const isDescribing = (word: string): boolean =>
  DESCRIBING_WORDS.has(word) || CREDENTIAL_WORDS.has(word) || /^.{2,}(?:ed|ing|ly|[ai]ble|tions?|less)$/.test(word);
