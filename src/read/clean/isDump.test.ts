import { expect, it } from "vitest";
import { isDump } from "./isDump.js";

it.each([
  "RangeError: too deep",
  "AttributeError: shelf",
  "OperationalError: locked",
  "sqlalchemy.exc.NoResultFound: none",
  "See <html><p>this",
  "Stopped <shop.Runner object at 0x7f>",
  "Cannot read properties of null",
  "shelfCount is not defined",
  "'NoneType' object has no attribute 'id'",
  "undefined method 'id' for nil",
  'violates check constraint "stock_min"',
  "Failing row contains (4, kim)",
  "ORA-00942: no such view",
  'relation "staff" does not exist',
  "ENOSPC: no space left",
])("knows %j for a dump", (text) => {
  expect(isDump(text)).toBe(true);
});

it.each([
  "Shipping is not defined",
  "Payroll is not a function of this plan",
  "Ticket ORA-20311 is closed",
  "The shift violates the rest-time constraint",
  "There is no such table in the dining room",
])("leaves %j to be shown", (text) => {
  expect(isDump(text)).toBe(false);
});
