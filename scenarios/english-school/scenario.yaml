# An outbound sales call for a fictional English school, in Japanese.
# The examples here and the dialogues in corpus.txt are model-written and model-labelled:
# a starting point to replace with your own, not a record of real calls.
name: english-school

speakers:                  # the names in your transcripts, by role
  agent: [オペレーター]
  user: [お客様]

words: [体験スクール, こもれび英会話]   # names that the tokenizer keeps whole

dialogues: [corpus.txt]    # labelled dialogues to learn from, relative to this file

topics:
  greeting:                # the id, as in a transcript's [topic: greeting]
    title: 挨拶と用件      # the name shown to people
    examples:              # how either speaker might put it; about ten is a good start
      - お忙しいところ恐れ入ります、こもれび英会話と申します
      - 突然のお電話で失礼いたします
      - ただいま少々お時間よろしいでしょうか
      - ご本人様でいらっしゃいますか
      - 先日は資料をご請求いただきありがとうございました
      - 本日は英会話のご案内でお電話いたしました
      - はい、もしもし
      - どちら様でしょうか
      - どういったご用件ですか
      - 少しだけなら今大丈夫です
    keywords: [もしもし, 申します, 用件]   # words that point to this topic
    next: [experience, occasions, offer, closing]   # likely moves, never the only ones
    required: true         # the audit reports a call that lacks this topic
    by: agent              # whose words count as covering it

  experience:
    title: 学習経験
    examples:
      - これまで英会話スクールに通われたことはありますか
      - 英会話を習おうと検討されたことはございますか
      - どのくらいの期間続けていらっしゃいましたか
      - おやめになったきっかけは何でしたか
      - 今は何か英語の勉強をされていますか
      - 学生の頃に一年ほど通っていました
      - 学校の授業で習ったきりです
      - 前にオンライン英会話をやっていたんですけど
      - アプリや参考書で独学しています
      - 考えたことはあるけど、習ったことはないです
    keywords: [経験, 独学, 以前, 学生]
    next: [occasions, offer, objections]

  occasions:
    title: 英語を使う場面
    examples:
      - 普段、英語を使う機会はございますか
      - お仕事で英語が必要になることはありますか
      - 海外旅行にはよく行かれますか
      - どんな場面で話せるようになりたいですか
      - 外国の方とお話しされることはありますか
      - 海外の取引先との会議があるんです
      - 旅行先のホテルやレストランで困りました
      - お店に外国人のお客さんがよく来ます
      - 字幕なしで映画を見たいんですよね
      - 日常生活では全然使いません
    keywords: [機会, 場面, 海外, 旅行, 出張, 会議]
    next: [offer, experience, objections]

  offer:
    title: 体験スクールの案内
    examples:
      - ただいま体験スクールを開催しております
      - 実際のレッスンを四十分お試しいただけます
      - 外国人講師と少人数で会話を練習します
      - レベルチェックをして、合ったコースをご提案します
      - 教室でもオンラインでも受講できます
      - 初心者向けのクラスもご用意しております
      - 体験ではどんなことをするんですか
      - 先生はネイティブの方ですか
      - 一クラスは何人くらいですか
      - マンツーマンのコースもありますか
    keywords: [体験スクール, 講師, コース, 少人数]
    next: [fees, objections, booking]
    required: true
    by: agent

  fees:
    title: 料金
    examples:
      - 料金についてご説明いたします
      - 月謝は月四回で税込み一万二千円です
      - 入会金が一万円、教材費が三千円かかります
      - 体験は無料で、費用は一切いただきません
      - 今月中は入会金が半額になります
      - お支払いは口座振替かクレジットカードです
      - 料金はいくらですか
      - 月々どのくらいかかるんでしょう
      - 何か割引はありますか
      - 途中で解約したら違約金は取られますか
    keywords: [料金, 月謝, 入会金, 教材費, 割引, 費用]
    mentions: [[円, 無料, 半額]]   # wording that must be said; an inner list gives alternatives
    next: [booking, objections, closing]
    required: true
    by: agent

  objections:
    title: 迷いと不安
    examples:
      - 忙しくて通う余裕がないんです
      - 続けられるかどうか自信がなくて
      - ちょっと高いので迷いますね
      - 家族と相談してから考えます
      - 今のところ興味がないので結構です
      - 行ったらしつこく勧誘されませんか
      - この年で始めても遅いでしょう
      - 何かご不安な点がございますか
      - 無理にお勧めすることはありませんのでご安心ください
      - 皆様はじめは同じ心配をなさいます
    keywords: [不安, 心配, 自信, 相談, 勧誘]
    next: [booking, offer, fees, closing]

  booking:
    title: 体験の予約
    examples:
      - ご都合のよい日時はございますか
      - 土曜日の十時と十四時に空きがございます
      - では水曜日の十九時でご予約を承ります
      - お名前とご連絡先を確認させてください
      - 予約の確認メールをお送りします
      - 当日は十分前に受付へお越しください
      - じゃあ申し込んでみます
      - 来週の日曜は空いていますか
      - 平日の夜でお願いします
      - 当日の持ち物はありますか
    keywords: [予約, 日時, 空き, 当日]
    next: [closing, fees]
    requires: [fees]       # the audit reports a booking made before the fees came up

  closing:
    title: 終話
    examples:
      - 本日はお時間をいただきありがとうございました
      - それでは失礼いたします
      - お会いできるのを楽しみにしております
      - ご不明な点がございましたらいつでもご連絡ください
      - また改めてお電話いたします
      - またの機会によろしくお願いいたします
      - ごめんくださいませ
      - はい、どうもありがとうございました
      - じゃあ、そろそろ切りますね
      - ご苦労さまでした
    keywords: [失礼, ごめんください]
    required: true
    by: agent
    requires: [greeting, fees]

  guarantee:
    title: 効果の断定
    forbidden: true        # reported whenever the agent says it
    examples:
      - 必ず話せるようになります
      - 三か月で絶対にペラペラになれます
      - 上達をお約束します
      - 誰でも確実に英語が身につきます
      - 点数が上がることを保証します
      - 百パーセント効果が出ます
    keywords: [必ず, 絶対, 保証]
