// Choosing a kind of tournament fills the form in for it, and keeps what has been typed.

const button = document.getElementById("begin");
button.hidden = true;
document.getElementById("beginning").addEventListener("change", () => button.click());
