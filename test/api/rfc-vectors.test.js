import { testRfc7748, testRfc8032 } from '../support/vector-tests.js';
import { RFC_7748 } from '../support/vectors/rfc7748.js';
import { RFC_8032 } from '../support/vectors/rfc8032.js';

testRfc7748(RFC_7748);
testRfc8032(RFC_8032);
