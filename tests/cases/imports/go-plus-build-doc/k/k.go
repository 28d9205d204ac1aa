// +build ignore
package k
