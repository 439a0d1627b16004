// A client as students wrote them for the original server. Its argument is the server's port.
import { OriginalPeer } from "../support/tank_peers.ts";

const peer = new OriginalPeer();
const send = (command: string) => peer.send(Number(Deno.args[0]), `${peer.port};${command}#`);
await send("JOIN");
for (let message = ""; message !== "GAME_FINISHED#";) {
  console.log(message = await peer.inbox.take());
  if (message.startsWith("G:")) await send("SHOOT");
}
peer.close();
