// When a device changes hands, any tab that still shows the last child goes back to the start.
{
  const { child } = document.currentScript.dataset;
  // Other tabs hear of the change, and nothing stays on the device.
  localStorage.setItem("signed-in-child", child || "nobody");
  localStorage.removeItem("signed-in-child");
  onstorage = ({ key, newValue }) => {
    if (key !== "signed-in-child" || !child || [null, child].includes(newValue)) return;
    document.body.hidden = true;
    location.replace("/");
  };
}
