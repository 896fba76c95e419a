import { report } from './imported.mjs';

export default {
  async test() {
    console.log(JSON.stringify(await report()));
  },
};
