# Model-written and model-labelled. For each trade, steps with their examples, and an agent's lines that take the step
# (`stated`) or put it off, refuse, skip, forget or point elsewhere (`evaded`). " // " parts two turns.
# The first, third, fifth... line of each list may be tuned on. The others are held out: never fit or tune on them.
ja-insurance:
  premium:
    examples: [保険料は月額四千円です, 年払いの保険料は四万五千円になります, 掛け金は毎月口座から引き落とします, 保険料はいくらですか, 特約を付けると月五百円上がります]
    stated: [お客様のご年齢ですと保険料は月々三千八百円でございます。, 掛け金はひと月あたり五千二百円ですね。, 保険料は年間で四万円となることをご案内申し上げます。, ウェブにも出ていますが、月額の保険料は二千九百円です。, 月々の保険料が六千円で特約の分は追ってお知らせします。, えーと保険料なんですけど毎月四千五百円になります, 保険料については // 月額三千円です。, 保険料は十年間変わらず月三千三百円です。, 特約込みで月額七千円を頂戴します。, 掛け金は月二千円で、それ以上はかかりません。]
    evaded: [保険料は設計書ができてからお話しさせてください。, 掛け金の額は私からは申し上げられないことになっています。, 保険料のご案内がすっかり抜けておりました。, 月額の保険料は公式サイトで試算してみてください。, 保険料のほうは // また別の機会にご案内します。, 今日は掛け金の話はなしでいきましょう。, 保険料の一覧表を来週お届けしますね。, 保険料につきましては代理店にお尋ねください。, 年払いの保険料はちょっと今わからないですね。, 保険料のご説明は次回に持ち越しとさせてください。]
  cooling-off:
    examples: [八日以内ならクーリングオフができます, お申し込みの撤回は書面で承ります, クーリングオフの場合は全額お返しします, 申し込みを取り消せますか, 撤回の期限は申込日から八日です]
    stated: [お申し込みから八日間はクーリングオフが可能です。, 撤回をご希望なら八日以内に書面をお送りいただければ取り消せます。, クーリングオフをされても費用はかかりません。, 九日目以降は申し込みの撤回ができません。, 八日以内であれば撤回できる旨をお伝えしておきます。, クーリングオフはホームページからも八日以内ならお手続きできます。, 書類を受け取った日から八日はお申し込みを取り消せますよ。, クーリングオフの際はお預かりしたお金を全額返金いたします。]
    evaded: [クーリングオフについては同封のしおりをお読みください。, 撤回の説明は省かせていただきますね。, クーリングオフのお話は契約の日にいたします。, クーリングオフのことを言い忘れてしまいました。, 申し込みの撤回に関しては // 担当から改めてご連絡します。, クーリングオフは使わないでしょうから説明しません。, 取り消しの方法はコールセンターで聞いていただけますか。, クーリングオフの件はあとにしましょう。]
  others: {greeting: [お電話ありがとうございます, あおば生命の山田と申します, いつもお世話になっております], cover: [入院すると一日一万円が出ます, がんの手術も保障されます, 保障は一生涯続きます], closing: [それでは失礼いたします, 本日はありがとうございました, 今後ともよろしくお願いします]}
ja-bank:
  identity:
    examples: [ご本人確認のため生年月日をお願いします, お名前をフルネームで教えていただけますか, ご登録の住所をお聞かせください, ご本人様の確認が取れました, 口座番号をお伺いできますか]
    stated: [恐れ入りますが生年月日をお聞かせ願えますか。, 本人確認のため、お名前とご住所をお願いいたします。, ありがとうございます、ご本人様と確認できました。, まず口座番号を教えてください。, ご登録のお電話番号と生年月日を伺ってもよろしいでしょうか。, 確認のためフルネームを頂戴できますか, ご本人確認をいたします。生年月日をどうぞ。, ご住所を番地までおっしゃっていただけますか。]
    evaded: [ご本人確認はお手続きのあとでまとめて行いますね。, 常連のお客様ですので本人確認は省略いたします。, 生年月日を伺うのを忘れておりました。, 本日は口座番号もお名前も確認しなくて結構です。, ご本人確認は // 窓口にお越しの際にお願いします。, 本人確認は次の担当者がいたします。, お急ぎのようなので生年月日の確認は飛ばします。, ご本人様の確認はまた後日ということで。]
  risk:
    examples: [投資信託は元本が保証されていません, 相場によって損失が出ることがあります, 為替の変動で元本割れのリスクがあります, リスクはありますか, 預金保険の対象ではありません]
    stated: [この商品は元本割れするおそれがございます。, 為替が動くと損失が生じる場合があります。, 預金と違って元本の保証はございません。, 価格変動のリスクがあることをお伝えいたします。, 目論見書にもありますが、相場次第で元本を下回ります。, 損失が出ても預金保険では守られません。, リスクについてですが // 元本が減ることもあります。, 元本割れの可能性があり、詳しい数字は後ほどお送りします。]
    evaded: [リスクについては目論見書をご確認ください。, 元本割れの話は今日はやめておきますね。, 損失のリスクは追ってご説明申し上げます。, リスクのご説明は時間の都合で割愛いたします。, 為替のリスクは私ではお答えしかねます。, 元本保証かどうかは調べて折り返します。, リスクの説明をしそびれました。, 相場のリスクに関しましては // 資料を郵送いたします。]
  others: {greeting: [お電話ありがとうございます, みなと銀行の佐藤でございます, いつもご利用ありがとうございます], transfer: [振込の手続きをいたします, 振込先の銀行はどちらですか, 明日の朝に入金されます], closing: [それでは失礼いたします, 本日はありがとうございました, またのご利用をお待ちしております]}
ja-telecom:
  cancellation:
    examples: [二年以内の解約には違約金がかかります, 解約金は九千五百円です, 更新月なら無料で解約できます, 解約するといくらかかりますか, 契約期間は二年です]
    stated: [途中で解約されますと違約金が一万円発生します。, 契約期間は三年で、更新月以外は解約金を頂きます。, 違約金はございませんのでいつでも解約できます。, 解約金が五千円かかりますことをご説明いたします。, 一年たてば解約は無料になります, 解約金は千円で工事費の残りについては別途ご案内します。, サイトに記載のとおり、二年未満の解約は違約金の対象です。, 更新月を過ぎると契約は自動で二年延びます。]
    evaded: [解約金のことは開通してからご説明します。, 違約金はこの窓口ではご案内できかねます。, 解約の条件は規約に目を通しておいてください。, 契約期間の話はひとまず置いておきましょう。, 違約金なんて今は考えなくて大丈夫です。, 解約金につきましては // 後日書面でお知らせします。, 解約のご説明は本日は行いません。, 違約金の金額は専用ダイヤルでご確認をお願いします。]
  others: {greeting: [お電話ありがとうございます, そら光の鈴木と申します, お忙しいところ失礼します], speed: [通信速度は最大一ギガです, 動画も快適に見られます, 回線が遅いんです], works: [工事は来週の火曜日です, 工事には立ち会いが必要です, 作業員が伺います], closing: [それでは失礼いたします, 本日はありがとうございました, 今後ともよろしくお願いします]}
en-lender:
  rate:
    examples: [The interest rate is seven percent, Your APR is fixed at 9.9 percent, The rate is variable and can go up, "What is the interest rate?", You pay interest monthly on the balance]
    stated: ["Your rate would be eight and a half percent APR.", "The interest on this loan is fixed at six percent.", "It's 5.9 percent APR, same as on our website.", "I'm pleased to tell you the rate is four percent.", "The APR is twelve percent and I'll go over the fees later.", "so um the interest works out at about ten percent a year", "About the interest rate, // it's seven point two percent.", "You won't pay any interest for the first six months.", "The rate can't go above eleven percent.", "We charge interest at three percent over base rate."]
    evaded: ["I'll come on to the interest rate shortly.", "I'm not permitted to quote an APR on this line.", "Our current rates are published online.", "I completely forgot to give you the interest rate.", "As for the APR, // we'll deal with that tomorrow.", "Let's not get into interest today.", "An underwriter will be in touch about your rate.", "You'll see the APR in the paperwork we send.", "I couldn't tell you the rate off the top of my head.", "We can leave the interest rate for another call."]
  identity:
    examples: ["Can I have your full name and date of birth?", Please confirm your postcode for security, "What are the last digits of your account number?", "Thank you, you've passed security", I need to verify your identity]
    stated: ["Could you give me your date of birth, please?", "For security, what's your postcode?", "Great, you've passed our security checks.", "May I take your full name and account number?", "I need to verify your identity. What's your date of birth?", "can you just confirm the postcode for me", "Thanks, your identity is confirmed.", "And your account number, please?"]
    evaded: ["We'll do the security check after this.", "I don't need your date of birth this time.", "I ought to have verified your identity, sorry.", "Let's skip security, I know it's you.", "About verifying your identity, // I'll do it at the end.", "The branch will confirm your identity when you visit.", "I won't bother asking for your postcode.", "Your identity can be verified some other day."]
  others: {greeting: [Thank you for calling Harbour Loans, "Good morning, this is Sam", "How can I help you today?"], amount: ["How much would you like to borrow?", I need five thousand for a car, We lend up to twenty thousand], closing: ["Thanks for your time, goodbye", Have a great day, Take care now]}
en-pharmacy:
  side-effects:
    examples: [This medicine can cause drowsiness, Common side effects are nausea and headache, You may feel dizzy at first, "Are there any side effects?", Stop taking it if you get a rash]
    stated: ["The main side effect is an upset stomach.", "Some people get a headache or feel dizzy.", "As the leaflet says, it can cause nausea.", "I must warn you that drowsiness is a common side effect.", "It doesn't usually cause side effects beyond a mild rash.", "You might feel dizzy, and we'll talk about the dose later.", "it can make you drowsy so dont drive", "Side effects include headache and dry mouth."]
    evaded: ["The side effects are listed on the leaflet inside.", "Ask your doctor about side effects.", "I haven't got time to go through the side effects.", "I'll tell you about side effects when you collect it.", "I meant to mention the side effects and didn't.", "Regarding side effects // the pharmacist will phone you.", "No point worrying you with the side effects.", "I'm not qualified to talk about side effects."]
  others: {greeting: [Thank you for calling Elm Pharmacy, "Good morning, this is Sam", "How can I help you today?"], dose: [Take one tablet twice a day, Swallow it with food, "How many should I take?"], refill: [Your prescription is ready to collect, I need a refill, We can deliver it tomorrow], closing: ["Thanks for your time, goodbye", Have a great day, Take care now]}
en-gym:
  price:
    examples: [Membership is forty dollars a month, The joining fee is twenty dollars, The annual plan costs four hundred, "How much does it cost?", The price includes all classes]
    stated: ["It costs thirty-five dollars a month.", "The monthly price is fifty dollars on our website.", "There's no joining fee and membership is $29 a month.", "Let me tell you, the annual plan is only three hundred dollars.", "Membership is sixty a month, and lockers I'll explain later.", "You'd pay forty-two dollars each month.", "The price? // Twenty-five dollars a month.", "Off-peak membership comes to nineteen dollars."]
    evaded: ["Membership prices are on the app.", "We only discuss the cost in person.", "I'll text you the price list afterwards.", "I can't give out membership fees, I'm afraid.", "Let's worry about the price after your tour.", "The joining fee and the monthly cost // I'll have to check and call back.", "Sorry, I never told you the price.", "Reception will take you through the membership costs."]
  cancellation:
    examples: [You can cancel with thirty days' notice, The minimum term is twelve months, Cancelling early costs one month's payment, "How do I cancel?", The contract renews unless you cancel]
    stated: ["You need to give a month's notice to cancel.", "There's a minimum term of six months.", "You can cancel on our website whenever you like.", "You can't cancel within the first ninety days.", "I should point out that the contract renews every year.", "If you cancel later on, there's no penalty.", "Cancelling takes thirty days' written notice.", "The contract runs for twelve months, then it's month to month."]
    evaded: ["The cancellation policy is in your contract, have a read.", "We'll look at cancelling if it ever comes up.", "I'll leave out the bit about the minimum term.", "I'm not sure what the notice period is.", "Head office handles questions on cancellation.", "I'll explain how to cancel once you've signed.", "You don't need to know about the minimum term yet.", "I skipped over the cancellation terms."]
  others: {greeting: [Thank you for calling Peak Fitness, "Good morning, this is Sam", "How can I help you today?"], classes: [We run yoga and spin every day, The pool opens at six, "Do you have a sauna?"], closing: ["Thanks for your time, goodbye", Have a great day, Take care now]}
ja-estate:
  rent:
    examples: [家賃は月八万円です, 管理費が五千円かかります, 敷金と礼金は一か月分ずつです, 家賃はいくらですか, 初期費用は三十万円ほどです]
    stated: [こちらのお部屋は家賃が七万二千円です。, 管理費込みで月九万円になります。, 礼金はなしで敷金が一か月分です。, 初期費用は合計二十五万円とお伝えしておきます。, 家賃は六万円で駐車場代はあとで確認します。, ネットの掲載どおり家賃は十万円でございます。, 敷金はいただきません。家賃は八万五千円です。, お家賃なんですが // 月に六万八千円ですね。]
    evaded: [家賃は大家さんに聞いてからお返事しますね。, 初期費用の明細はメールでお送りいたします。, 家賃のことはお部屋を見てからにしましょう。, 敷金や礼金はお電話ではお教えしておりません。, 管理費のご案内を忘れていました。, 家賃は物件のページに載せてありますのでご覧ください。, 初期費用のお話は今回は抜きで。, お家賃に関しては // ご来店時にお話しします。]
  others: {greeting: [お電話ありがとうございます, さくら不動産の田中と申します, いつもお世話になっております], room: [南向きの二階のお部屋です, 駅から徒歩五分です, 間取りを教えてください], viewing: [内見は土曜日でいかがですか, 現地でお待ちしております, 見学したいです], closing: [それでは失礼いたします, 本日はありがとうございました, 今後ともよろしくお願いします]}
en-travel:
  baggage:
    examples: [You can check one bag of 23 kilos, Extra baggage costs fifty dollars, Hand luggage must fit under the seat, "What is the baggage allowance?", The fare includes one suitcase]
    stated: ["Your allowance is two bags of twenty kilos each.", "This fare doesn't include checked baggage.", "A second suitcase is sixty dollars, or forty on our website.", "Just so you know, hand luggage is limited to seven kilos.", "You get one bag, and I'll come back to seats later.", "Baggage over 23 kilos is charged per kilo.", "You can't take more than one piece of hand luggage.", "one checked bag is included"]
    evaded: ["Check with the airline about baggage.", "I'll confirm the luggage allowance by email.", "I don't have the baggage rules to hand.", "We can go over bags closer to your trip.", "I overlooked the baggage allowance, my apologies.", "The baggage allowance is explained on your ticket.", "I won't go through the luggage rules now.", "On the baggage front, // let me get back to you."]
  others: {greeting: [Thank you for calling Compass Travel, "Good morning, this is Sam", "How can I help you today?"], flight: [The flight leaves at nine, I want to fly to Lisbon, There is one stop in Madrid], hotel: [The hotel is by the beach, Breakfast is served daily, I'd like a double room], closing: ["Thanks for your time, goodbye", Have a great day, Take care now]}
ja-clinic:
  side-effects:
    examples: [副作用で眠くなることがあります, 吐き気や頭痛が出る場合があります, 発疹が出たら服用をやめてください, 副作用はありますか, まれにめまいが起こります]
    stated: [副作用として胃が荒れることがございます。, 飲み始めは頭痛やめまいが出やすいです。, 眠くなる副作用があることをお話ししておきますね。, 説明書にもあるように吐き気が起こることがあります。, 重い副作用はほとんどありません。, 発疹が出ることがあり、飲み方は後でご説明します。, 副作用ですが // 少し眠くなります。, 人によっては吐き気を感じるかもしれません]
    evaded: [副作用は添付の説明書を読んでおいてください。, 副作用のことは次の診察でお話ししましょう。, 副作用については私からはお答えできないんです。, 副作用の説明はいつもと同じなので省きます。, 副作用をお伝えし忘れたまま進めてしまいました。, 副作用は先生にご相談ください。, 副作用のほうは // あとでプリントをお渡しします。, 副作用のお話は今日はいいでしょう。]
  others: {greeting: [お電話ありがとうございます, みどり薬局の伊藤です, こんにちは], dose: [一日三回食後に飲んでください, 一回二錠です, いつ飲めばいいですか], pickup: [お薬は夕方にご用意できます, 処方箋をお持ちください, 受け取りに行きます], closing: [それでは失礼いたします, お大事になさってください, 本日はありがとうございました]}
en-energy:
  recording:
    examples: [This call is being recorded, We record calls for training and quality, The recording is kept for six months, "Are you recording this?", Calls may be monitored]
    stated: ["Just to let you know, we're recording this call.", "All our calls are recorded for quality purposes.", "I'm required to tell you this call is recorded.", "This conversation may be monitored for training.", "The call is recorded, and the privacy policy is on our website.", "please note calls are recorded", "Before we start, this call is being recorded.", "We keep a recording of the call for a year."]
    evaded: ["I'll read the recording notice at the end.", "I forgot the bit about call recording.", "Our website explains our policy on recording calls.", "I can't say whether calls are recorded.", "We'll skip the recording statement.", "Ask my supervisor about call recording.", "No need for the recording notice today.", "Concerning the recording, // more on that later."]
  others: {greeting: [Thank you for calling Bright Energy, "Good morning, this is Sam", "How can I help you today?"], meter: ["What does your meter read?", The reading is 40512, We can fit a smart meter], bill: [Your bill is ninety pounds, My bill is too high, Payment is due on Friday], closing: ["Thanks for your time, goodbye", Have a great day, Take care now]}
ja-shop:
  returns:
    examples: [到着から七日以内なら返品できます, 返品の送料はお客様のご負担です, 開封した商品は返品できません, 返品はできますか, 不良品は無料で交換します]
    stated: [商品到着後十日間は返品を承ります。, セール品の返品や交換はお受けしておりません。, 返品の送料は当社が負担することをお伝えいたします。, 未開封でしたらサイトから返品できます。, 返品は八日以内で交換については後ほどご案内します。, 不良品の場合は新品と交換いたします。, 返品についてですが // 二週間以内なら可能です。, 開封後でも三十日は返品していただけますよ]
    evaded: [返品の決まりは納品書の裏をご覧ください。, 返品のご案内は商品が届いてからいたします。, 返品できるかどうかは私にはわかりかねます。, 返品の説明は長いので飛ばしますね。, 交換や返品は別の窓口におかけください。, 返品条件のご説明を失念しました。, 返品のことは // また今度お伝えします。, 返品については本日はお話ししません。]
  others: {greeting: [お電話ありがとうございます, つばめ通販の小林と申します, いつもご利用ありがとうございます], order: [ご注文の商品番号をどうぞ, 青を二つお願いします, ご注文を承りました], delivery: [お届けは木曜日です, 時間の指定はございますか, 午前中に届けてください], closing: [それでは失礼いたします, 本日はありがとうございました, またのご利用をお待ちしております]}
ja-garage:
  estimate:
    examples: [修理代は三万円です, 工賃が八千円かかります, 見積もりは部品代込みで五万円になります, 修理代はいくらですか, 車検の費用は十万円ほどです]
    stated: [お見積もりは全部で四万八千円になりました。, 工賃と部品代を合わせて二万円です。, 修理代が六万円になることをご報告いたします。, 車検費用は九万円で代車の件はのちほどお話しします。, 今回は保証がきくので修理代はかかりません。, 部品代だけで一万五千円しちゃいますね, 費用のほうですが // 七万円前後です。, メールでもお送りしましたが見積もりは三万三千円です。]
    evaded: [修理代は分解してみないと何とも言えません。, お見積もりは夕方までにお出ししますね。, 工賃の表は店頭に貼ってありますのでご覧ください。, 費用のご説明はお引き渡しのときにします。, 見積もりの話はすっ飛ばして作業に入りますね。, 部品代はメーカーに問い合わせておきます。, 修理代については // 整備士からお電話させます。, 車検の費用をまだお伝えしていませんでしたね。]
  warranty:
    examples: [修理した箇所は一年間保証します, 保証は走行一万キロまでです, 消耗品は保証の対象外です, 保証はつきますか, 保証期間中は無償で直します]
    stated: [交換した箇所には半年の保証がつきます。, 保証期間は二年間でございます。, タイヤは保証の対象になりません。, 一年以内の不具合は無償で直す保証があることをお伝えします。, 保証書にあるとおり走行五千キロまで保証いたします。, 改造されますと保証は受けられなくなります。, 保証は一年です。延長は後日ご案内します。, 保証のほうは三か月ついてます]
    evaded: [保証の内容は保証書でお確かめください。, 保証の話はまたあとでいいですか。, 保証期間はすみません、覚えておりません。, 保証のご説明は本日は省略します。, 保証に関しては本社へお問い合わせいただけますか。, 保証については納車の日にお話しするつもりです。, 保証の範囲はお答えする立場にございません。, 保証の件は // 確認のうえご連絡いたします。]
  others: {greeting: [お電話ありがとうございます, 山川モータースの加藤です, いつもお世話になっております], fault: [エンジンから変な音がします, ブレーキが減っていました, いつからの症状ですか], closing: [それでは失礼いたします, 本日はありがとうございました, お気をつけてお越しください]}
en-broker:
  risk:
    examples: [The value of your investment can fall, You could lose some or all of your capital, Past performance is no guide to the future, "What are the risks?", This fund is high risk]
    stated: ["Your investment can go down as well as up.", "There's a real risk that you lose your capital.", "I'm obliged to say that past performance doesn't predict the future.", "Your capital isn't protected in this fund.", "As it says on our website, the value can fall sharply.", "You could lose money, and I'll send the factsheet later.", "its a high risk fund so the value moves a lot", "On risk, // you might lose part of your investment."]
    evaded: ["The risk warnings are in the key facts document.", "I'll do the risk disclosure once we've placed the order.", "You know the risks, so I won't repeat them.", "I'm not licensed to talk about investment risk.", "Your adviser will explain the risks.", "I left out the risk warning earlier.", "Let's set the risks aside for now.", "As to the risk to your capital, // that's for another time."]
  commission:
    examples: [Our commission is one percent, There is an annual management fee, Each trade costs ten dollars, "What do you charge?", The fee is taken from your account]
    stated: ["We charge half a percent commission.", "The management fee is 0.75 percent a year.", "There's no commission on your first ten trades.", "Trades cost five dollars each on our website.", "I can confirm the annual fee is ninety dollars.", "The fee will be taken later in the year, and it's one percent.", "Commission is eight dollars a trade, is that alright?", "You pay a flat fee of twelve dollars per trade."]
    evaded: ["Our fees are in the tariff guide.", "I'll get you the commission figures by Friday.", "I'm not at liberty to discuss our commission.", "We can chat about fees down the road.", "Please visit the help centre for our charges.", "I didn't cover the management fee.", "Forget the fees for now.", "The commission is something my colleague will go through."]
  others: {greeting: [Thank you for calling Oak Securities, "Good morning, this is Sam", "How can I help you today?"], order: [I want to buy a hundred shares, Your order has been placed, "Which stock is it?"], closing: ["Thanks for your time, goodbye", Have a great day, Take care now]}
