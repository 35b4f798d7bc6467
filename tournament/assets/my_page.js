// The hall's pages are the same for everybody, so the phone itself shows a player their way back.

document.getElementById("my-page").hidden = !document.cookie.split("; ").includes("has-link=1");
