// Why a topic needs a look, in a word and with what to do about it.

const WEAKNESSES = {
  mixed: [t("Mixed?"), t("Its utterances have few words in common. If it holds several subjects, split it.")],
  unstable: [t("Rare"), t("It comes up only a few times in the logs. Merge it with a similar topic, or add examples.")],
  unused: [t("Unused"), t("No utterance in the logs falls under it. Add examples as people really say them, or drop it.")],
  thin: [t("Few examples"), t("It has fewer than three examples. Add some from the logs.")],
};

const weakTag = (weakness) =>
  weakness && html("span", { class: "tag warn", title: WEAKNESSES[weakness][1] }, WEAKNESSES[weakness][0]);
