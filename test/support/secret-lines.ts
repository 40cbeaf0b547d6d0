// Made-up lines for the secret check. In a line that holds a secret, «these marks» stand around it.
const lines = (text) => text.trim().split("\n");

export const unmarked = (line) => line.replace(/[«»]/g, "");
export const marked = (line) => line.replace(/«.*?»/gs, "[redacted]");

export const SURE = lines(String.raw`
DB_PASS=«Tr0ub4dor3»
export PGPASSWORD=«sunflower»
SECRET_KEY_BASE=«django8x7w6v5u4t3s»
Use password=«hunter2222»
password = "«k9(Lm2#xQ7»"
password=«k9(Lm2#xQ7»
password=«ab,cd;9x,Zq» and then restart
the password is «$ummer2027!»
password: «correcthorsebattery»
password: «correct-horse-battery»
My passphrase is «maple river orbit candle».
{"db": {"password": "«it's \"4\" me, ok»", "port": 5432}}
client_secret = '«$uperb9Owl»'
const apiKey: string = "«9fKq2LmZx81PvB7w»";
my Datadog key is «9f86d081884c7d659a2feaa0c55ad015»
The password for the staging database is «Wint3r#Lake».
<password>«Zx81kPq2m»</password>
mysql -u root -p«S3cr3tPw9» prod
mysqldump -h db.example.com -p'«two words 9»' shop
ALTER USER ada IDENTIFIED BY '«Vq7m''Lx29»';
The log ends in password="«Vq7mLx29»
run("export DB_PASS=«Vq7mLx29»",options)
密码：«Vq7mLx29»
DB_PASS="«not for you»"
curl -u admin:«Zx81kPq2m» https://api.test/x
curl --user "ci:«p@ss:w0rd,x»" https://api.test/x
curl -u «Zk3Lq9Xw2Vb7Nm4Rt8Yp1Cs6»: https://api.test/x
curl https://api.test/x --user=«Zk3Lq9Xw2Vb7Nm4Rt8Yp1Cs6»:
curl -u "«Zk3Lq9Xw2Vb7Nm4Rt8Yp1Cs6»:" https://api.test/x
curl -H "X-Api-Key: «7hGk29LqPz0w»" https://api.test/x
curl -H 'Authorization: Bearer «7hGk29LqPz0wMn45Rt»' https://api.test/x
deploy --token «a81Kd93mQz7x» --force
deploy --password=«(Xk9#2mQ» --force
sshpass -p «Rk4!vvq82» ssh -p 2222 deploy@host
docker login -u ci -p «Rk4vvq82z» registry.test
echo "«Rk4vvq82z»" | docker login -u ci --password-stdin
redis-cli -h cache -a «Rk4vvq82z» ping
postgres://app:«p@ss/W0rd9»@db.internal:5432/shop
Server=db;User Id=sa;Password=«Rk4vvq82z»;Database=shop
https://api.test/v1?access_token=«7hGk29LqPz0w»&page=2
CREATE USER app IDENTIFIED BY '«Rk4vvq82z»';
Log in as ada with password «Rk4vvq82z», then type «Rk4vvq82z» again
use «Hq82!mzPa» as the password
the PIN code is «482913»
sshpass -p«Lm29xQz7» scp a.txt host:
DB_HOST_PASSWORD=«Zq81xxLp»
CACHE_PASSWORD=«Zq81xxLp»
STORAGE_SECRET=«Zq81xxLp»
PRIMARY_PASSWORD=«sunflower»
REDIS_CACHE_PASS=«Zq81xxLp»
AZURE_STORAGE_KEY=«f8Zq81xxLp7Ya2BcQw9r7T==»
use token: «f8Zq81xxLp7Ya2BcQw9r7T»
the first secret is «Zq7vKp2mWx9r»
SMTPPASS=«Zq81xxLp»
GITLABTOKEN=«Zq7vKp2mWx9r»
gh secret set DB_PASSWORD --body «Zq7vKp2mWx9r»
postgres://app:«1234/Zq81xx»@host/db
DB_PASS=«Xk9v&mode=Q2zz81»
DB_PASS=«Xk9v;mode=Q2zz81»
DB_PASS=«Xk9v&&Q2zz81»
DB_PASS=«Rk4vvq82z»&&npm start
Password=«Rk4vvq82z»;Database=shop
Driver=x;UID=sa;PWD=«sunflower»;Encrypt=yes
PWD=«Zq81xxLp»
http://localhost:3000/open?db=postgres://app:«Rk4vvq82z»@host/db
curl -d 'password=«Rk4vvq82z&user=ada»' localhost, then type «Rk4vvq82z»
Charge card «4539 1488 0343 6467»
`);

export const DOUBTFUL = lines(`
git clone https://«4be1a07c93d25f68e0b1c7a9d3f45e21»@git.test/a.git
password: «sunflower»
the new password (prod) is «Zq7vKp2mWx9r»
my password's «Zq7vKp2mWx9r»
«Zq7vKp2mWx9r» is the password
I rotated the API key, so take "«Zq7v#Kp2m!Wx9r»" from now on.
the token, as promised, «9f86d081884c7d659a2feaa0c55ad015»
DB_PASS=«$uperSecret»
password: «$uperSecret»
PAGE_TOKEN=«f8Zq81xxLp7Ya2BcQw9r7T»
{"api_secret": "«98077494»"}
{"token": "«winter_tiger_orbit»"}
the password is «SummerMonkey6!» for now
nextToken = «hs7BwhizT»
secret: «billing-tls-2024»
The password is «marmalade».
key: «9f86d081884c7d659a2feaa0c55ad015»
Fixture: { password: "«hunter2222»" }
`);

export const HARMLESS = lines(`
Pin react@18.3.1 and send credentials: "same-origin"
Review commit 3f2a9c1d4e5b6a7980f1e2d3c4b5a69788796a5b and session 550e8400-e29b-41d4-a716-446655440000
Read the key from process.env.OPENAI_API_KEY; see .env.example (API_KEY=your-key-here)
Tests use DATABASE_URL=postgres://postgres:postgres@localhost:5432/test
The refresh token is undefined after logout
Return 401 when the token is expired.) Then add a test
The token is base64-encoded; decode it in auth.ts
The password is hashed using bcrypt.
The password is required.
login(email: string, password: string)
fn login(password: &str, secret: Vec<u8>, token: Option<String>)
secret: Uint8Array
Add the label password: "Password" to locales/en.json
{ "password": "Must be at least 8 characters" }
The lexer should emit { token: "IDENTIFIER" } for names
Run docker run -v $PWD:/workspace -p 8080:80 -u 1000:1000 node:20
const token = req.headers.authorization?.slice(7)
const password = await hashPassword(input)
connect(password=db_password,host=db_host)
password = getpass("Password: ")
Use api_key=settings.OPENAI_API_KEY and secret_key = SECRET_KEY_V2
In the Stripe test use card 4242 4242 4242 4242
{ email: "a@example.com", password: "password123" }
Support Basic authentication/authorization in the proxy
Read npm_package_devDependencies_v2 from the environment
Use eos_token="</s>" and pad_token = "<|endoftext|>"
Pass cancellationToken: CancellationToken) through the handlers
GITHUB_TOKEN=$GH_TOKEN and DB_PASS=$(cat /run/secrets/db) and PASSWORD=<your password>
Why it fails when token === undefined or token==null
Password: 8-64 characters, at least one digit
Add a --password option to the command, and a --token TOKEN option
mysql -u root -p shop
curl -u $PAYMENT_SERVICE_API_KEY: https://api.test/x
curl -u deploy-robot-for-staging7 https://api.test/x
curl -u ada2027: https://api.test/x
curl -u "$USER:$PASSWORD" http://localhost:3000/users/@me
PASSWORD_FILE=/run/secrets/db MAX_TOKENS=4096 passed=12345678
Check the secret is k8s-managed
secret: prod-db-creds-v2
Set PWD=project_root
DB_PASS=$dbPassword and TOKEN=$gh_token and password=$PW&user=ada
BYPASS=sometimes RENDER_PASS=shadows hasPassword: false
the public key is f8Zq81xxLp7Ya2BcQw9r7T
Fix the token refresh from commit 3f2a9c1d4e5b6a7980f1e2d3c4b5a69788796a5b
The password form calls getS3Url and toBase64Url in src/a1/B2c3.ts on x86_64
postgres://db:5432/shop?user=ada@server and http://localhost:5173/deps/react@18
A key starts with -----BEGIN PRIVATE KEY----- and then its body follows
`);
