const { writeFileSync } = require('node:fs');
const { report } = require('./required.cjs');

test('the job runs', async () => {
  writeFileSync('report.json', JSON.stringify(await report()));
});
