// Added to simcord's page, so that it behaves as Discord does.

// Suggestions show as soon as an option has the focus. The page asks for them only after typing.
document.addEventListener("focusin", ({ target }) => {
  if (target.matches(".command-option-input[role=combobox]") && !target.value) {
    target.dispatchEvent(new Event("input", { bubbles: true }));
  }
});

// A new or grown message is shown down to its buttons. The page shows a tall one from its top.
const channelTimeline = document.getElementById("channel-timeline");
let newestSeen = "";
function showTheEnd() {
  const newest = [...channelTimeline.querySelectorAll(".channel-message")].pop();
  const state = newest ? `${newest.dataset.messageId} ${newest.querySelector(".embed")?.textContent}` : "";
  if (state !== newestSeen) {
    newestSeen = state;
    requestAnimationFrame(() => (channelTimeline.scrollTop = channelTimeline.scrollHeight));
  }
}
new MutationObserver(showTheEnd).observe(channelTimeline, { childList: true, subtree: true });
channelTimeline.addEventListener("load", () => (channelTimeline.scrollTop = channelTimeline.scrollHeight), true);

// A mention in a card shows its member's name. The page leaves it as a raw id.
function nameMentions() {
  const names = new Map([...document.querySelectorAll("option")].map(({ value, text }) => [value, text]));
  const texts = document.createTreeWalker(channelTimeline, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    if (text.data.includes("<@")) {
      text.data = text.data.replace(/<@(\d+)>/g, (_, id) => `@${names.get(id) ?? "someone"}`);
    }
  }
}
new MutationObserver(nameMentions).observe(channelTimeline, { childList: true, subtree: true });

// A menu that comes back, as after Back, has nothing picked. The page keeps the pick, and ignores it when made again.
function forgetPicks() {
  const shown = new Set([...document.querySelectorAll(".preview-select")].map((menu) => menu.dataset.controlKey));
  for (const [key, picked] of Object.entries(selections.report())) {
    if (picked.length && !shown.has(key)) clearSelection(key);
  }
}
new MutationObserver(forgetPicks).observe(channelTimeline, { childList: true, subtree: true });
