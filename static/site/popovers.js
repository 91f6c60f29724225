// Popovers, for the browsers that came before them.

let opener;

const shown = () => document.querySelector("[popover].open");

function hide() {
  shown().classList.remove("open");
  opener.focus();
}

function onClick(event) {
  const button = event.target.closest("[popovertarget]");
  if (shown()) {
    if (!button && event.target.closest("[popover], .tap-cover")) return;
    event.preventDefault();
    hide();
  } else if (button) {
    event.preventDefault();
    opener = button;
    const popover = document.getElementById(button.getAttribute("popovertarget"));
    popover.classList.add("open");
    if (popover.tabIndex < 0) popover.tabIndex = -1;
    popover.focus();
  }
}

if (!("popover" in HTMLElement.prototype)) {
  document.addEventListener("click", onClick);
  document.addEventListener("keydown", ({ key }) => key === "Escape" && shown() && hide());
}
