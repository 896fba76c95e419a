const { report } = require('./required.cjs');

report().then((value) => console.log(JSON.stringify(value)));
