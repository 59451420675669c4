# A traveller plans a day in Kyoto with a guide, in Japanese. The talk has no fixed order,
# so there is no chart (`next`) and nothing is required.
# The examples here and the dialogues in corpus.txt are model-written and model-labelled.
# Prices, hours and routes in them are illustrative, not travel advice.
name: kyoto-guide

speakers:                  # the names in your transcripts, by role
  agent: [ガイド]
  user: [旅行者]

words: [清水寺, 金閣寺, 銀閣寺, 伏見稲荷, 哲学の道, 一日券, 八ツ橋, おばんざい]   # kept whole

dialogues: [corpus.txt]    # labelled dialogues to learn from, relative to this file

topics:
  greeting:                # the id, as in a transcript's [topic: greeting]
    title: 挨拶            # the name shown to people
    examples:              # how either speaker might put it; about ten is a good start
      - こんにちは、京都へようこそ
      - おはようございます、本日担当するガイドです
      - 今日はどのようなご相談でしょうか
      - 京都は初めてですか
      - どちらからお越しですか
      - どうぞおかけください
      - はじめまして、よろしくお願いします
      - すみません、ちょっと伺ってもいいですか
      - 一日の予定を一緒に考えてほしいんです
      - 家族三人で東京から来ました
    keywords: [こんにちは, おはよう, ようこそ, はじめまして]   # words that point to this topic

  sights:
    title: 見どころ
    examples:
      - どこか行ってみたい場所はありますか
      - 清水寺は舞台からの眺めが見事です
      - 伏見稲荷の千本鳥居が人気です
      - 嵐山なら竹林と渡月橋を回りましょう
      - 枯山水の庭で有名なお寺です
      - おすすめの観光名所を教えてください
      - 金閣寺を見てみたいです
      - 人の少ない静かな神社はありますか
      - 写真を撮るならどこがいいですか
      - 古い町並みを散策したいんです
    keywords: [名所, 見どころ, お寺, 神社, 庭園]

  transport:
    title: 交通
    examples:
      - 京都駅から市バスで二十分ほどです
      - 地下鉄に乗って、烏丸御池で乗り換えてください
      - 道が渋滞するので電車が確実です
      - 一日券を買うと乗り放題になります
      - 最寄りの駅から徒歩五分です
      - そこへはどうやって行けばいいですか
      - バス乗り場はどこですか
      - タクシーだと運賃はいくらぐらいですか
      - 歩いて行ける距離ですか
      - 自転車は借りられますか
    keywords: [バス, 地下鉄, 電車, タクシー, 乗り換え]

  food:
    title: 食事
    examples:
      - お昼は何を召し上がりたいですか
      - 湯豆腐のおいしいお店があります
      - 夕食におばんざいはいかがでしょう
      - 苦手な食べ物やアレルギーはありますか
      - 錦市場でいろいろ味見ができます
      - この辺でランチができるところはありますか
      - 京料理を食べてみたいです
      - 抹茶パフェの店で休憩したいな
      - ベジタリアン向けのメニューはありますか
      - お腹がすいてきました
    keywords: [ランチ, 夕食, 料理, 湯豆腐, カフェ]

  admission:
    title: 拝観料と時間
    examples:
      - 拝観料は大人五百円です
      - 朝九時に開門して、夕方五時に閉まります
      - 最終受付は閉門の三十分前です
      - 月曜日は休館です
      - 境内は無料で、いつでも入れます
      - 入場料はいくらですか
      - 何時まで開いていますか
      - 入るのに事前の予約は要りますか
      - 学生や子どもの割引はありますか
      - 入場券は窓口で買えますか
    keywords: [拝観料, 入場料, 入館料, 休館, 閉門]

  souvenirs:
    title: お土産
    examples:
      - お土産はもうお決まりですか
      - 定番は八ツ橋とお漬物です
      - 扇子やお香は贈り物に喜ばれます
      - 駅の売店でまとめて買えます
      - お店からご自宅へ配送もできます
      - 職場に配るお菓子を探しています
      - 日持ちするものがいいんですが
      - 和風の雑貨はどこで買えますか
      - 母に何か買って帰りたいです
      - 京都限定の品はありますか
    keywords: [土産, 八ツ橋, 日持ち, 雑貨]

  weather:
    title: 天気と季節
    examples:
      - 午後から雨の予報なので傘をお持ちください
      - 京都の夏は蒸し暑いですよ
      - 朝晩は冷えるので上着が要ります
      - 紅葉は十一月の下旬が見頃です
      - 今日は一日よく晴れそうです
      - 明日の天気はどうですか
      - 桜はもう咲いていますか
      - どんな服装がいいでしょう
      - 雪は積もりますか
      - 来るならどの季節がおすすめですか
    keywords: [天気, 予報, 気温, 見頃, 季節]

  experiences:
    title: 体験
    examples:
      - 茶道の体験はいかがですか
      - 着物をレンタルして、着付けもしてもらえます
      - 座禅や写経に参加できます
      - 職人さんに教わって和菓子を作る教室です
      - 初めての方でも一時間ほどで仕上がります
      - 何か京都らしいことをやってみたいです
      - 陶芸に挑戦したいんですが
      - 子どもでもできる体験はありますか
      - 作ったものは持って帰れますか
      - 舞妓さんの衣装を着てみたいです
    keywords: [体験, 着物, 茶道, 座禅, 陶芸]

  closing:
    title: お礼と別れ
    examples:
      - どうぞお気をつけて、いってらっしゃいませ
      - よいご旅行を
      - 楽しんできてくださいね
      - また何かあればお声がけください
      - お役に立ててよかったです
      - いろいろありがとうございました
      - おかげで予定が決まりました
      - 助かりました、行ってきます
      - お世話になりました
      - それでは、これで失礼します
    keywords: [いってらっしゃい, 助かりました]
