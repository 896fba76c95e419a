import { backend } from 'fast25519';
import { startAgreePanel } from './panels/agree.ts';
import { startKeyPanel } from './panels/key.ts';
import { startRacePanel } from './panels/race.ts';
import { startSignPanel } from './panels/sign.ts';
import { startVerifyPanel } from './panels/verify.ts';
import { byId } from './widgets/dom.ts';
import { ignoreStrayDrops } from './widgets/drop.ts';
import { statusLine } from './widgets/status.ts';

try {
  // If the page's policy forbids WebAssembly, this throws, and says what to add.
  backend();
  ignoreStrayDrops();
  const currentKey = startKeyPanel();
  const offerToVerify = startVerifyPanel();
  startSignPanel(currentKey, offerToVerify);
  startAgreePanel();
  startRacePanel();
} catch (error) {
  byId('panels').hidden = true;
  statusLine('fatal').fail(error);
}
