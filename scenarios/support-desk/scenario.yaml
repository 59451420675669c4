# An inbound support call to a fictional internet provider, in English.
# The examples here and the dialogues in corpus.txt are model-written and model-labelled:
# a starting point to replace with your own, not a record of real calls.
name: support-desk

speakers:                  # the names in your transcripts, by role
  agent: [Agent]
  user: [Customer]

dialogues: [corpus.txt]    # labelled dialogues to learn from, relative to this file

topics:
  greeting:                # the id, as in a transcript's [topic: greeting]
    title: Greeting        # the name shown to people
    examples:              # how either speaker might put it; about ten is a good start
      - Thank you for calling Quillfeather Broadband
      - Good morning, you're through to the support desk
      - My name is Sam, how can I help you today?
      - Sorry to keep you waiting
      - This call may be recorded for training
      - What can I do for you?
      - Hello, is this customer support?
      - Hi there, I hope you can help me
      - Good afternoon, how are you?
      - Hello, can you hear me?
    keywords: [hello, good morning, good afternoon]   # words that point to this topic
    next: [problem, verification, billing, account]   # likely moves, never the only ones
    required: true         # the audit reports a call that lacks this topic
    by: agent              # whose words count as covering it

  verification:
    title: Identity check
    examples:
      - Before we go on, I need to verify your identity
      - Can I have your full name and account number?
      - Please confirm your date of birth
      - What's the answer to your security question?
      - I've texted you a code, could you read it back?
      - Am I speaking to the account holder?
      - Thank you, you've passed security
      - Do you need my customer number?
      - It's under my name, I'll spell it for you
      - I can't remember my PIN
    keywords: [verify, date of birth, security question, PIN]
    next: [problem, troubleshooting, billing, account]
    required: true
    by: agent

  problem:
    title: The problem
    examples:
      - My internet has been down since this morning
      - The connection keeps dropping
      - Everything is really slow in the evenings
      - There's no signal upstairs
      - The router has a red light and nothing loads
      - My laptop won't connect any more
      - What seems to be the trouble?
      - When did it start happening?
      - Does it affect all your devices or just one?
      - Are you getting an error message?
    keywords: [not working, dropping, slow, error]
    next: [verification, troubleshooting, escalation]

  troubleshooting:
    title: Troubleshooting
    examples:
      - Unplug the router and wait thirty seconds
      - Check that the cable is pushed in firmly
      - Hold down the reset button on the back
      - I'm running a test on your line now
      - Open your settings and forget the network
      - Try loading a page now
      - Okay, it's restarting
      - Which button should I press?
      - I've plugged it back in and the light has turned green
      - I tried that and it made no difference
    keywords: [restart, unplug, reset, cable]
    next: [escalation, wrap-up, billing]

  escalation:
    title: Escalation or replacement
    examples:
      - I'll book a technician to come out
      - We'll send you a replacement router
      - I'm escalating this to our network team
      - A specialist will call you back within a day
      - Would a morning or an afternoon appointment suit you?
      - Return the old unit with the prepaid label
      - Can you send someone to look at it?
      - I want to speak to a supervisor
      - How soon will the new one arrive?
      - Do I need to be home for the visit?
    keywords: [technician, engineer, replacement, supervisor]
    mentions:              # wording that must be said; an inner list gives alternatives
      - [technician, engineer, specialist, supervisor, manager, team, replace, replacement, new, visit, escalate]
    next: [wrap-up, billing]
    requires: [verification]   # the audit reports reaching this topic before those

  billing:
    title: Billing
    examples:
      - My bill is higher than usual
      - I've been charged twice this month
      - Can I get a refund for the days without service?
      - When is my payment due?
      - What's this fee on my invoice?
      - Let me look at your latest statement
      - Your balance is forty-five dollars
      - I've applied a credit to your next bill
      - The money will be back on your card in five days
      - Would you like to pay that now?
    keywords: [bill, refund, charged, payment, invoice]
    next: [verification, account, wrap-up]

  account:
    title: Account changes
    examples:
      - I'd like to upgrade to a faster plan
      - I'm moving and need to change my address
      - I want to cancel my contract
      - Can you update the email you have for me?
      - Could I add my partner to the account?
      - Please take the TV package off
      - I can switch you to the basic plan
      - When would you like the change to take effect?
      - I've updated your contact details
      - That starts a new twelve-month contract
    keywords: [upgrade, downgrade, cancel, contract]
    next: [billing, wrap-up]
    requires: [verification]

  wrap-up:
    title: Wrap-up
    examples:
      - Is there anything else I can help with?
      - Let me recap what we've done today
      - Your reference number is QF 204
      - I'll email you a summary of this call
      - Do you have any other questions?
      - You may get a short survey afterwards
      - No, that's everything
      - Can I have a reference for this?
      - Could you put that in writing?
      - I think that covers it
    keywords: [anything else, reference, recap, survey]
    next: [closing, billing, problem]
    required: true
    by: agent

  closing:
    title: Closing
    examples:
      - Thanks for your time, goodbye
      - Have a great day
      - Enjoy the rest of your evening
      - Take care now
      - You're very welcome
      - It was a pleasure talking to you
      - Thanks for your help, bye
      - You too, bye-bye
      - I appreciate it, thank you
      - I have to go now
    keywords: [goodbye, bye, take care]
    required: true
    by: agent
    requires: [wrap-up]

  guarantee:
    title: Promise of no faults
    forbidden: true        # reported whenever the agent says it
    examples:
      - I guarantee this will never happen again
      - I promise you'll never have another outage
      - You're guaranteed full speed at all times
      - I can guarantee one hundred percent uptime
      - You have my word that it will always work
    keywords: [guarantee, promise]
