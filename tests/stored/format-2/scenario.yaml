name: gym
speakers: {agent: [佐藤]}
words: [ひかりジム]
topic_length: 3
topics:
  greeting:
    title: 挨拶
    examples: [お電話ありがとうございます, もしもし、ひかりジムです]
    next: [fees]
  fees:
    examples: [料金は月額八千円です, How much is the monthly fee]
    keywords: [入会金]
    required: true
    by: agent
    mentions: [月額, [入会金, 登録料]]
  booking:
    examples: [土曜日に見学を予約します, Can I book a visit]
    requires: [fees]
  promise:
    examples: [必ず痩せられます, 効果を保証します]
    forbidden: true
