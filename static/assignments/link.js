// Sent before the page has loaded, so Back leaves the game instead of starting it again.
document.querySelector("#linked form").submit();
