// A badge's token comes in the fragment, which no server or proxy sees, and goes by POST.

function signIn() {
  const token = location.hash.slice(1);
  if (!token) return;
  history.replaceState(null, "", location.pathname);
  const form = document.querySelector("[data-badge]");
  form.elements.badge.value = token;
  form.submit();
}

signIn();
addEventListener("hashchange", signIn);
