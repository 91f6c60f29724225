// When a device changes hands, any tab that still shows the last child goes back to the start.
{
  const { child } = document.currentScript.dataset;
  const tabs = new BroadcastChannel("signed-in-child");
  tabs.postMessage(child);
  tabs.onmessage = ({ data }) => {
    if (!child || data === child) return;
    document.body.hidden = true;
    location.replace("/");
  };
}
