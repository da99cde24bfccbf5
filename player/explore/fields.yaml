# The types of text field. `words` weigh from 0 to 10 how surely a word near a field means that type; two
# neighbouring words are written as one. The first `valid` value should get past most forms, and the others
# are tried too. `boundary` values look for bugs. The first type is that of a field that nothing explains.

text:
  words: { text: 2, value: 1 }
  valid: [Retake, "12"]
  boundary: &any_text
    - ""
    - WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW
    - " "
    - a
    - "%s%s%s%s%n%d"
    - "Zoë Ünï 名前"
    - "O'Neil \"x\" \\ <b>;"
    - two words
    - "0"
    - "-1"
    - WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW
number:
  words: { number: 4, num: 4, size: 6, width: 8, height: 8, radius: 8, score: 7, speed: 7, limit: 4, max: 3,
           maximum: 3, min: 3, minimum: 2, fps: 8, index: 6, distance: 7, weight: 7, points: 5, scale: 6, rounds: 6 }
  valid: ["3", "1", "10"]
  boundary: &any_number ["0", "-1", "", "2147483647", "2147483648", "99999999999999999999", "0.5", abc, "9999",
                         "-2147483648", "1e309"]
amount:
  words: { amount: 10, quantity: 10, qty: 10, count: 8, howmany: 10, howmuch: 9, numberof: 8, stack: 6, split: 6,
           units: 6, gold: 5, coins: 5, deposit: 7, withdraw: 7, donate: 6, copies: 8, bet: 8, wager: 8, stake: 7,
           sum: 6, transfer: 4 }
  valid: ["1", "5"]
  boundary: *any_number
price:
  words: { price: 11, cost: 10, bid: 10, buyout: 11, fee: 9, asking: 6, each: 4, sellfor: 9, rent: 7, budget: 8,
           offer: 5, pay: 5, perunit: 6, reward: 5, bounty: 7 }
  valid: ["10", "1"]
  boundary: ["0.001", *any_number]
percent:
  words: { percent: 11, percentage: 11, pct: 10, volume: 9, opacity: 10, brightness: 9, chance: 9, rate: 6, tax: 8,
           discount: 6, share: 4, zoom: 7, probability: 9 }
  valid: ["50"]
  boundary: ["100", "101", *any_number]
level:
  words: { level: 9, lvl: 10, lv: 8, rank: 7, tier: 8, floor: 7, stage: 7, difficulty: 7, wave: 7 }
  valid: ["2", "1"]
  boundary: ["100", "256", *any_number]
age:
  words: { age: 11, howold: 11, old: 3, yearsold: 10 }
  valid: ["30"]
  boundary: ["200", *any_number]
duration:
  words: { duration: 11, seconds: 9, minutes: 9, hours: 8, days: 8, timeout: 10, delay: 9, interval: 9, howlong: 10,
           cooldown: 9, timelimit: 12, ms: 7, sec: 7, length: 4, timer: 8 }
  valid: ["10"]
  boundary: *any_number
port:
  words: { port: 12 }
  valid: ["49151"]
  boundary: ["0", "-1", "", "65536", abc]
seed:
  words: { seed: 12, random: 4, rng: 8 }
  valid: ["12345"]
  boundary: *any_number
coordinates:
  words: { coordinate: 11, coord: 11, x: 8, y: 8, z: 8, xy: 11, position: 8, pos: 8, latitude: 10, longitude: 10,
           lat: 8, lon: 8, waypoint: 5, tile: 6, location: 5, row: 6, column: 6, destination: 4, goto: 4 }
  valid: ["5", "5,5", "5 5"]
  boundary: ["-1,-1", "99999,99999", "5,", *any_number]
name:
  words: { name: 7, nickname: 11, nick: 10, character: 4, hero: 5, player: 4, firstname: 11, lastname: 11,
           surname: 11, fullname: 11, yourname: 9, displayname: 11, alias: 9, rename: 7, pet: 4, called: 6,
           callsign: 10, recipient: 8, friend: 6, initials: 9, who: 6, to: 3, invite: 3 }
  valid: [Robin, Alexandra]
  boundary: *any_text
username:
  words: { username: 12, user: 8, login: 6, account: 7, accountname: 12, loginname: 12, userid: 11, handle: 8,
           gamertag: 11 }
  valid: [robin, admin]
  boundary: *any_text
password:
  words: { password: 13, passphrase: 13, pass: 8, passwd: 12, pwd: 12, pw: 10, secret: 5 }
  valid: [Tr0ub4dor-3]
  boundary: *any_text
pin:
  words: { pin: 15, passcode: 14, digit: 9, otp: 14, verification: 9, combination: 10, authenticator: 11,
           securitycode: 12, twofactor: 11, onetime: 8 }
  valid: ["1234", "123456", "0000"]
  boundary: *any_number
email:
  words: { email: 13, mail: 4, emailaddress: 13, mailaddress: 12 }
  valid: [robin@example.com]
  boundary: [robin, "robin@", "@example.com", "a@b@example.com", *any_text]
phone:
  words: { phone: 12, telephone: 12, mobile: 10, tel: 10, cell: 6, sms: 7 }
  valid: ["2025550123"]
  boundary: ["+", *any_number]
date:
  words: { date: 11, birthday: 12, birth: 10, birthdate: 12, dob: 12, born: 9, yyyy: 10, dd: 7, expiry: 8,
           expires: 8, deadline: 8, day: 5, until: 4 }
  valid: ["2001-02-03", "03/02/2001", "03.02.2001"]
  boundary: ["2023-02-30", "0000-00-00", "2001-13-01", "9999-12-31", "2000-02-29", "1969-12-31", "31/31/2001", "",
             abc, "2001"]
year:
  words: { year: 12 }
  valid: ["2001"]
  boundary: *any_number
time:
  words: { time: 8, hh: 11, clock: 8, alarm: 8, starttime: 11, startsat: 9, hour: 7 }
  valid: ["12:30"]
  boundary: ["24:00", "99:99", "00:00", "-1:00", "", abc]
search:
  words: { search: 12, find: 10, filter: 10, query: 10, lookup: 10, keyword: 9, lookfor: 9 }
  valid: [a, sword]
  boundary: [zzzzqq, "[", "(", "%", "*", *any_text]
chat:
  words: { chat: 11, say: 10, message: 8, msg: 8, whisper: 9, shout: 9, talk: 8, reply: 8, tell: 5, send: 3 }
  valid: [hello there]
  boundary: *any_text
description:
  words: { description: 11, describe: 11, desc: 10, note: 9, comment: 10, bio: 10, biography: 11, about: 6, details: 8,
           feedback: 10, reason: 9, motd: 10, motto: 9, body: 8, story: 7, backstory: 10, review: 8, report: 4 }
  valid: [A short note.]
  boundary: *any_text
title:
  words: { title: 10, subject: 10, heading: 9, headline: 10, topic: 9, caption: 9, label: 5 }
  valid: [First try]
  boundary: *any_text
group:
  words: { guild: 6, clan: 6, team: 6, party: 4, guildname: 13, clanname: 13, teamname: 13, partyname: 13,
           lobbyname: 13, roomname: 13, servername: 13, groupname: 13, alliance: 7, faction: 7, room: 5, lobby: 5,
           channel: 7, squad: 6 }
  valid: [Night Owls, Owls]
  boundary: *any_text
tag:
  words: { tag: 11, abbreviation: 11, prefix: 8, ticker: 9, acronym: 11 }
  valid: [OWL]
  boundary: *any_text
file:
  words: { file: 10, filename: 13, path: 9, folder: 9, directory: 9, saveas: 12, savename: 13, save: 5, export: 6,
           import: 6, slot: 4, mapname: 11, worldname: 11 }
  valid: [save1]
  boundary: [a/b, ., *any_text]
code:
  words: { code: 8, coupon: 12, promo: 12, voucher: 12, redeem: 10, serial: 10, key: 7, license: 9, gift: 6,
           invitecode: 12, token: 8, activation: 9, referral: 9 }
  valid: [ABCD-1234, ABC123]
  boundary: *any_text
colour:
  words: { colour: 12, color: 12, hex: 9, rgb: 11, tint: 10, dye: 8 }
  valid: ["#3366CC", 3366CC, red]
  boundary: ["#", "#GGGGGG", "#12345678", "", "-1"]
# Nothing here may name another machine: the game would call it.
host:
  words: { host: 10, hostname: 13, ip: 12, server: 7, serveraddress: 13, ipaddress: 13, connectto: 9, address: 5,
           proxy: 8 }
  valid: [server.invalid]
  boundary: ["", " ", ":"]
url:
  words: { url: 13, link: 9, website: 12, homepage: 12, http: 11, https: 11, webhook: 10, uri: 12 }
  valid: ["http://example.invalid/"]
  boundary: ["", "http://", "://", " "]
address:
  words: { address: 7, street: 12, shipping: 7, billing: 6, delivery: 6 }
  valid: [1 Main Street]
  boundary: *any_text
place:
  words: { city: 11, town: 11, country: 11, region: 9, village: 10, state: 6, hometown: 11, province: 10, kingdom: 8 }
  valid: [Springfield]
  boundary: *any_text
postcode:
  words: { zip: 13, postcode: 13, postal: 13, zipcode: 13 }
  valid: ["12345"]
  boundary: *any_number
